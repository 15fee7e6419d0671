// Fits the television's page to its screen, which the server cannot know: it sizes the type of each pane, leaves out what
// matters least, and turns a long text to the GM's page. It is plain ES2018, for browsers as old as Chrome 76.
"use strict";
(() => {
  /** Scales of the type that the stylesheet sets: the largest on the stage, the least that is comfortable, and the least of all. */
  const GRAND = 1.6,
    MODEST = 0.72,
    TINY = 0.2;

  /** @type {(root: ParentNode, selector: string) => HTMLElement[]} */
  const all = (root, selector) => Array.from(root.querySelectorAll(selector));

  /** A pane's window, and the block in it that is to fit. */
  class Pane {
    /** @param {HTMLElement} frame */
    constructor(frame) {
      this.frame = frame;
      this.block = /** @type {HTMLElement} */ (frame.firstElementChild);
    }

    reset() {
      this.block.style.cssText = "";
      this.block.classList.remove("in-columns", "at-length");
      all(this.block, "[hidden]").forEach((part) => (part.hidden = false));
    }

    fits() {
      return (
        this.block.offsetHeight <= this.frame.clientHeight + 1 && this.block.scrollWidth <= this.frame.clientWidth + 1
      );
    }

    /**
     * Sets the largest scale at which `holds` is true, and says whether there is one. Otherwise it leaves the least.
     * @param {number} least
     * @param {number} most
     */
    scale(least, most, holds = () => this.fits()) {
      const holdsAt = (/** @type {number} */ scale) => {
        this.block.style.fontSize = scale + "em";
        return holds();
      };
      if (holdsAt(most)) return true;
      if (!holdsAt(least)) return false;
      while (most - least > 0.04) {
        const middle = (least + most) / 2;
        if (holdsAt(middle)) least = middle;
        else most = middle;
      }
      return holdsAt(least);
    }

    /**
     * Like `scale`, but it sets a sheet, a recap or the like in two columns if that makes the type much larger.
     * @param {number} least
     * @param {number} most
     */
    spread(least, most) {
      const largest = (/** @type {boolean} */ inColumns) => {
        this.block.classList.toggle("in-columns", inColumns);
        return this.scale(least, most) ? parseFloat(this.block.style.fontSize) : 0;
      };
      const isWide = this.frame.clientWidth > this.frame.clientHeight * 1.2;
      const single = largest(false);
      if (single >= 1 || !isWide || !this.block.querySelector(".text h4, .panel .item, .making")) return single > 0;
      return largest(true) > single * 1.1 || largest(false) > 0;
    }

    /** @param {HTMLElement[]} parts They are hidden in this order, until the rest fits. */
    shed(parts) {
      for (const part of parts) {
        if (this.fits()) return;
        part.hidden = true;
      }
    }

    /** The top and bottom of each page, in pixels from the top of the block. No line is cut. */
    pages() {
      const origin = this.block.getBoundingClientRect().top,
        range = document.createRange();
      const boxes = all(this.block, "svg, .die").map((one) => one.getBoundingClientRect());
      const texts = document.createTreeWalker(this.block, NodeFilter.SHOW_TEXT);
      while (texts.nextNode()) {
        range.selectNodeContents(texts.currentNode);
        for (const box of Array.from(range.getClientRects())) boxes.push(box);
      }
      /** @type {{ top: number, bottom: number }[]} Boxes that stand side by side make one line. */
      const lines = [];
      for (const box of boxes.filter((box) => box.height > 0).sort((one, other) => one.top - other.top)) {
        const last = lines[lines.length - 1],
          top = box.top - origin,
          bottom = box.bottom - origin;
        if (last && top + box.height / 4 < last.bottom && bottom - last.top <= this.frame.clientHeight)
          last.bottom = Math.max(last.bottom, bottom);
        else lines.push({ top, bottom });
      }
      /** @type {typeof lines} */
      const pages = [];
      for (const line of lines) {
        const last = pages[pages.length - 1];
        if (last && line.bottom - last.top <= this.frame.clientHeight) last.bottom = line.bottom;
        else pages.push(line);
      }
      return pages;
    }
  }

  /**
   * A text that fits is shown whole. A longer one takes no more pages than the GM can turn, so that none is skipped.
   * Until the GM's screen has counted them, there are no turns, and the text is shown from its beginning.
   * @param {Pane} pane
   */
  const fitStage = (pane) => {
    const turns = Number(pane.frame.dataset.pages),
      turned = Number(pane.frame.dataset.page);
    const folio = all(document, ".folio")[0];
    folio.textContent = "";
    if (pane.spread(MODEST, GRAND)) return;
    const writing = all(pane.block, ".writing")[0];
    if (writing) {
      // A sheet in the making is turned to the row that the GM is writing.
      if (pane.scale(MODEST * 0.75, MODEST)) return;
    } else if (turns > 1) {
      pane.scale(
        TINY,
        1.1,
        () => pane.block.offsetHeight <= turns * pane.frame.clientHeight * 1.1 && pane.pages().length <= turns,
      );
    } else if (turns === 1 || pane.block.querySelector(".rolling")) {
      return void pane.spread(TINY, MODEST);
    }
    const pages = pane.pages();
    let shown = turns > 1 ? Math.floor((Math.min(turned, turns - 1) * pages.length) / turns) : 0;
    if (writing) {
      const top = writing.getBoundingClientRect().top - pane.block.getBoundingClientRect().top;
      shown = pages.findIndex((page) => page.bottom > top + writing.offsetHeight / 2);
    } else {
      folio.textContent = turns > 1 ? `page ${Math.min(turned + 1, turns)} of ${turns}` : "↓ more";
    }
    const { top, bottom } = pages[Math.max(shown, 0)] || { top: 0, bottom: 0 };
    pane.block.style.margin = `${-top}px 0 0`;
    pane.block.style.clipPath = `inset(${top}px 0 ${pane.block.offsetHeight - bottom}px)`;
  };

  /**
   * Each member gives up a row in turn, the last first, and whoever is acting gives up theirs last.
   * @param {Pane} pane
   */
  const fitParty = (pane) => {
    if (pane.scale(0.85, 1.25)) return;
    const members = all(pane.block, ".member:not(.acting)").reverse().concat(all(pane.block, ".acting"));
    const assets = members.map((member) => all(member, ".assets > *"));
    const round = (/** @type {number} */ row) => assets.map((own) => own[row]).filter(Boolean);
    for (let row = Math.max(0, ...assets.map((own) => own.length)) - 1; row > 0; row--) pane.shed(round(row));
    if (pane.fits() || pane.scale(0.75, 0.85)) return;
    pane.shed(round(0).concat(all(pane.block, ".progress > *").reverse()));
    if (!pane.scale(0.6, 0.85)) pane.shed(members.filter((member) => !member.matches(".acting")));
  };

  /**
   * The oldest entries go, and then the beginning of a tale, until no line is cut at the top.
   * @param {Pane} pane
   */
  const fitStory = (pane) => {
    pane.block.classList.add("at-length");
    if (pane.scale(1, 1.25)) return;
    pane.block.classList.remove("at-length");
    const parts = all(pane.block, ".entry > :not(.turn), .turn > *").slice(0, -1);
    for (const part of parts) {
      if (pane.fits()) return;
      part.hidden = true;
      // What is left of an entry or a turn would be a bare margin.
      let whole = part.parentElement;
      for (
        ;
        whole && whole !== pane.block && !whole.querySelector(":scope > :not([hidden])");
        whole = whole.parentElement
      )
        whole.hidden = true;
    }
    pane.scale(0.6, 1);
  };

  const fit = () => {
    const panes = (/** @type {string} */ kind) => all(document, `[data-fit${kind}]`).map((frame) => new Pane(frame));
    panes("").forEach((pane) => pane.reset());
    // Panes that take the room they need come before those that get what is left.
    panes("=whole").forEach((pane) =>
      pane.frame.closest(".closing")
        ? pane.spread(TINY, GRAND)
        : pane.scale(TINY, pane.frame.closest(".main") ? 1.3 : 1),
    );
    panes("=party").forEach(fitParty);
    panes("=pages").forEach(fitStage);
    panes("=story").forEach(fitStory);
  };

  document.addEventListener("seneschal:page", fit);
  addEventListener("resize", fit);
  addEventListener("load", fit);
  fit();
})();
