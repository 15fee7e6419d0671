// Keeps a page live, and sends its forms without leaving it. Every page also works without this script.
// It is plain ES2018, since a television's browser may be as old as Chrome 76, and it needs no HTTPS.
"use strict";
(() => {
  /** Milliseconds for which a form takes no tap after its question has changed. */
  const GUARD = 450;
  /** Milliseconds: the pause in typing before a form is checked, the wait for a reply, and the longest between retries. */
  const PAUSE = 300,
    PATIENCE = 20000,
    RETRY = 3000;
  const OFFLINE = "Offline. Trying again…";
  const GONE = "This link no longer works. Ask the GM for a new one.";
  const KEPT = "What you were typing was not sent. It is kept at the foot of this page.";
  const UNSENT = "No answer from the GM's computer. What you typed is still here.";

  /**
   * What a player has put into one form.
   * @typedef {object} Edit
   * @property {string} label
   * @property {string[][]} boxes The names and values of its choices, and of the boxes that were typed in.
   * @property {string} prose What is worth giving back if the form goes away.
   */

  const byId = (/** @type {string} */ id) => /** @type {HTMLElement} */ (document.getElementById(id));
  const page = byId("page"),
    status = byId("status"),
    notices = byId("notices");
  const heartbeat = Number(document.body.dataset.heartbeat) * 1000;
  /** On a page of handouts or rules, only the bar is live. */
  const isAside = page.hasAttribute("data-aside");

  /** @type {(root: ParentNode, selector: string) => HTMLElement[]} */
  const all = (root, selector) => Array.from(root.querySelectorAll(selector));

  /** @type {(html: string) => DocumentFragment} */
  const parse = (html) => {
    const template = document.createElement("template");
    template.innerHTML = html;
    return template.content;
  };

  /** @type {(parent: Element, tag: string, text: string) => HTMLElement} */
  const add = (parent, tag, text) => {
    const element = parent.appendChild(document.createElement(tag));
    element.textContent = text;
    return element;
  };

  /**
   * Reads what this tab has kept for this link, having first stored `value` if one is given. A browser may forbid both.
   * @type {(name: string, value?: string) => string | null}
   */
  const kept = (name, value) => {
    const key = new URL(name, location.href).pathname;
    try {
      if (value !== undefined) sessionStorage.setItem(key, value);
      return sessionStorage.getItem(key);
    } catch (_) {
      return null;
    }
  };

  /** @type {Map<string, Edit>} By the form's id. They outlast a reload, which a phone may do whenever it wakes. */
  const edits = new Map(JSON.parse(kept("edits") || "[]"));
  const keepEdits = () => kept("edits", JSON.stringify(Array.from(edits)));

  // Changing the page in place.

  /** A form's boxes may be named `id` or `name`, which hides its properties of those names. */
  const idOf = (/** @type {Node} */ node) => (node instanceof Element && node.getAttribute("id")) || "";
  /** What tells a node from its siblings. A choice is known by its value, so that it stays chosen when its list changes. */
  const keyOf = (/** @type {Node} */ node) => {
    if (node instanceof HTMLOptionElement) return "=" + node.value;
    const box = node instanceof HTMLLabelElement && node.querySelector("input");
    if (!box) return idOf(node);
    return box.name + "=" + (box.matches("[type=radio], [type=checkbox]") ? box.value : node.textContent);
  };
  const offerOf = (/** @type {Element} */ form) =>
    all(form, "[name=_offer]")
      .map((box) => box.getAttribute("value"))
      .join();

  /** @type {WeakMap<Element, number>} */
  const guards = new WeakMap();

  /** A tap that was meant for one question must not answer the next. */
  const guard = (/** @type {Element} */ form) => {
    clearTimeout(guards.get(form));
    form.setAttribute("data-guarded", "");
    guards.set(
      form,
      setTimeout(() => form.removeAttribute("data-guarded"), GUARD),
    );
    if (idOf(form).startsWith("spots-")) all(page, "#board").forEach(guard);
  };

  /**
   * Makes `old` like `fresh`. It keeps every element that it can, and with them the focus, the caret and what is unfolded.
   * @type {(old: Node, fresh: Node) => void}
   */
  const merge = (old, fresh) => {
    if (!(old instanceof Element && fresh instanceof Element)) {
      if (old.nodeValue !== fresh.nodeValue) old.nodeValue = fresh.nodeValue;
      return;
    }
    for (const name of new Set(old.getAttributeNames().concat(fresh.getAttributeNames()))) {
      const value = fresh.getAttribute(name);
      if (name === "open" || name === "data-guarded" || value === old.getAttribute(name)) continue;
      if (value === null) old.removeAttribute(name);
      else old.setAttribute(name, value);
    }
    mergeChildren(old, fresh);
  };

  /** @type {(old: Element, fresh: Node) => void} Children are matched by their keys, or else by their places. */
  const mergeChildren = (old, fresh) => {
    const wanted = Array.from(fresh.childNodes),
      keys = new Set(wanted.map(keyOf));
    const named = new Map(
      Array.from(old.childNodes)
        .filter(keyOf)
        .map((child) => [keyOf(child), child]),
    );
    named.forEach((child, key) => keys.has(key) || child.remove());
    let next = old.firstChild;
    const dropNext = (/** @type {ChildNode} */ gone) => {
      next = gone.nextSibling;
      gone.remove();
    };
    for (const child of wanted) {
      const match = keyOf(child) ? named.get(keyOf(child)) : next && !keyOf(next) ? next : null;
      named.delete(keyOf(child));
      if (!match || match.nodeName !== child.nodeName) {
        old.insertBefore(child, next);
        if (match === next && next) dropNext(next);
        else if (match) match.remove();
        continue;
      }
      while (next && next !== match && !keyOf(next)) dropNext(next);
      if (next === match) next = match.nextSibling;
      else old.insertBefore(match, next);
      // A form that is being filled in changes only by the reply to its own draft.
      if (!(edits.has(idOf(match)) && offerOf(/** @type {Element} */ (match)))) merge(match, child);
    }
    while (next) dropNext(next);
  };

  /** Changes the page without moving what is being read or typed, and guards each form whose question is new. */
  const steadily = (/** @type {() => void} */ change) => {
    const top = (/** @type {Element} */ element) => element.getBoundingClientRect().top;
    const isSeen = (/** @type {HTMLElement} */ one) => one.offsetHeight > 0 && top(one) >= 0 && top(one) < innerHeight;
    const marks = scrollY > 0 ? all(page, "main :focus").concat(all(page, "main [id]")).filter(isSeen) : [];
    const tops = marks.map(top),
      offers = new Map(all(page, "form").map((form) => [form, offerOf(form)]));
    change();
    const mark = marks.findIndex((one) => one.isConnected);
    if (mark >= 0 && top(marks[mark]) !== tops[mark]) scrollBy(0, top(marks[mark]) - tops[mark]);
    lightSpots();
    all(page, "form")
      .filter((form) => offers.get(form) !== offerOf(form))
      .forEach(guard);
  };

  /** Where several forms can be answered on the map, it takes taps for the one that is unfolded. */
  const lightSpots = () => {
    const open = all(page, "details[open] > form").map(idOf);
    all(page, ".spot").forEach((spot) => spot.classList.toggle("lit", open.includes(spot.getAttribute("form") || "")));
    all(page, ".counter").forEach((piece) =>
      piece.classList.toggle(
        "chosen",
        foldsOf(piece).some((fold) => fold.hasAttribute("open")),
      ),
    );
  };

  /** The folded form that moves a piece on the board, if it has one. */
  const foldsOf = (/** @type {Element} */ piece) =>
    all(page, "details[data-piece]").filter((fold) => piece.classList.contains("piece-" + fold.dataset.piece));

  /** Gives back the words of each form that has gone away. They return to the form if it does. */
  const showUnsent = () => {
    const before = all(document, "#kept textarea").length;
    all(document, "#kept").forEach((old) => old.remove());
    const aside = document.createElement("aside");
    aside.id = "kept";
    edits.forEach((edit, id) => {
      if (document.getElementById(id)) return;
      if (!edit.prose) return void edits.delete(id);
      add(aside, "h2", "Not sent: " + edit.label);
      const words = add(aside, "textarea", edit.prose);
      words.setAttribute("aria-label", "Your words");
      words.setAttribute("readonly", "");
      add(aside, "button", "Discard").onclick = () => edits.delete(id) && showUnsent();
    });
    if (aside.firstChild) document.body.appendChild(aside);
    if (all(aside, "textarea").length > before) add(notices, "p", KEPT).className = "notice bad";
    keepEdits();
  };

  /** The view that the server sent last. */
  let latest = "";
  /** The page stands still while an answer is on its way, so that nothing looks done before it is saved. */
  let isSending = false;
  /** @type {Map<string, {name: string, html: string}>} Each form as it is on offer now, with nothing filled in. */
  let offered = new Map();

  const offerFor = (/** @type {Element} */ form) => offered.get(idOf(form)) || { name: offerOf(form), html: "" };

  const show = () => {
    if (isSending || !latest) return;
    const fresh = parse(latest);
    if (isAside) {
      all(fresh, "#bar").forEach((bar) => merge(byId("bar"), bar));
    } else {
      offered = new Map(all(fresh, "form").map((form) => [idOf(form), { name: offerOf(form), html: form.outerHTML }]));
      steadily(() => mergeChildren(page, fresh));
      showUnsent();
      const isStale = (/** @type {Element} */ form) => drafted.get(form) !== offerFor(form).html;
      all(page, "form")
        .filter((form) => edits.has(idOf(form)) && isStale(form))
        .forEach(draft);
    }
    all(page, "#onward").forEach((link) => location.replace(link.getAttribute("href") || ""));
    watchSigns();
    document.dispatchEvent(new CustomEvent("seneschal:page"));
  };

  // The bar's signs go out once what they point to has been in sight.

  const sight = new IntersectionObserver(
    (seen) => {
      for (const { target, isIntersecting } of seen) {
        if (target.id === "asked") document.body.classList.toggle("sees-asked", isIntersecting);
        else if (isIntersecting) kept("heard", target.getAttribute("data-whisper") || "");
      }
      noteHeard();
    },
    { rootMargin: "0px 0px -140px 0px" },
  );

  const noteHeard = () => {
    const isHeard = all(page, "#unread").some((sign) => sign.dataset.whisper === kept("heard"));
    document.body.classList.toggle("has-heard", isHeard);
  };

  const watchSigns = () => {
    sight.disconnect();
    all(page, "#asked, main [data-whisper]").forEach((element) => sight.observe(element));
    noteHeard();
  };

  // Forms.

  /** @type {(boxes: string[][]) => Promise<{status: number, parts: DocumentFragment}>} */
  const post = async (boxes) => {
    const patience = new AbortController(),
      timer = setTimeout(() => patience.abort(), PATIENCE);
    const headers = { "Seneschal-Live": "1" },
      body = new URLSearchParams(boxes);
    try {
      const response = await fetch("./", { method: "POST", headers, body, signal: patience.signal });
      return { status: response.status, parts: parse(await response.text()) };
    } finally {
      clearTimeout(timer);
    }
  };

  const boxesOf = (/** @type {HTMLFormElement} */ form) =>
    Array.from(new FormData(form)).map(([name, value]) => [name, String(value)]);

  /** Sets each choice to what the player last made it, wherever that can still be chosen. */
  const rechoose = (/** @type {Element} */ form) => {
    const { boxes } = edits.get(idOf(form)) || { boxes: [] };
    for (const box of /** @type {HTMLInputElement[]} */ (all(form, "select, [type=radio], [type=checkbox]"))) {
      const values = boxes.filter(([name]) => name === box.name).map(([, value]) => value);
      if (!values.length) continue;
      if (!box.matches("select")) box.checked = values.includes(box.value);
      else box.value = all(box, "option").some((option) => keyOf(option) === "=" + values[0]) ? values[0] : "";
    }
  };

  /** Shows the server's version of a form that is being filled in. */
  const refill = (/** @type {Element} */ form, /** @type {ParentNode} */ parts) => {
    all(parts, "form").forEach((fresh) => steadily(() => merge(form, fresh)));
    rechoose(form);
    all(form, ".extras")
      .filter((extras) => extras.querySelector(".faulty"))
      .forEach((extras) => extras.setAttribute("open", ""));
  };

  /** @type {WeakMap<Element, string>} What was on offer when each form was last checked. */
  const drafted = new WeakMap();

  /** Has a form checked under its present name, which brings its preview and the fields that depend on others. */
  const draft = async (/** @type {Element} */ form) => {
    const id = idOf(form),
      edit = edits.get(id),
      { name, html } = offerFor(form);
    if (!edit) return;
    const reply = await post(
      [
        ["_offer", name],
        ["_check", "yes"],
      ].concat(edit.boxes),
    ).catch(() => null);
    if (!reply || !edits.has(id) || offerFor(form).html !== html) return;
    if (edits.get(id) !== edit) return draftSoon(form);
    drafted.set(form, html);
    refill(form, reply.parts);
  };

  let pause = 0;
  const draftSoon = (/** @type {Element} */ form) => {
    clearTimeout(pause);
    pause = setTimeout(() => draft(form), PAUSE);
  };

  /** A box that nobody has typed in is left out of a draft, so that it goes on following the fields before it. */
  const noteEdit = (/** @type {HTMLFormElement} */ form, /** @type {string[]} */ typed) => {
    const before = edits.get(idOf(form)),
      nameOf = (/** @type {Element} */ box) => box.getAttribute("name") || "";
    const choices = all(form, "select, [type=radio], [type=checkbox]").map(nameOf);
    const names = new Set(typed.concat(choices, before ? before.boxes.map(([name]) => name) : []));
    const texts = /** @type {HTMLInputElement[]} */ (all(form, "textarea, input:not([type]):not([inputmode])"));
    const prose = texts.filter((box) => names.has(nameOf(box)) && box.value.trim()).map((box) => box.value);
    const boxes = boxesOf(form).filter(([name]) => names.has(name));
    edits.set(idOf(form), { label: form.getAttribute("aria-label") || "", boxes, prose: prose.join("\n") });
    keepEdits();
  };

  /** @type {(parts: ParentNode | null) => void} */
  const tell = (parts) => {
    notices.textContent = "";
    const told = parts ? all(parts, ".notice") : [];
    const other =
      parts && parts.querySelector("title")
        ? all(parts, "p")
            .map((words) => words.textContent)
            .join()
        : "";
    told.forEach((notice) => notices.appendChild(notice));
    if (!parts || other) add(notices, "p", other || UNSENT).className = "notice bad";
  };

  /** @type {(form: HTMLFormElement, boxes: string[][]) => Promise<void>} */
  const send = async (form, boxes) => {
    isSending = true;
    clearTimeout(pause);
    notices.textContent = "";
    page.setAttribute("aria-busy", "true");
    const reply = await post(boxes).catch(() => null);
    isSending = false;
    page.removeAttribute("aria-busy");
    if (reply && reply.status < 300) {
      edits.delete(idOf(form));
      HTMLFormElement.prototype.reset.call(form);
      all(page, ":focus").forEach((box) => box.blur());
      all(page, "details.offer")
        .filter((fold) => fold.contains(form))
        .forEach((fold) => fold.removeAttribute("open"));
      all(page, "form").forEach(guard);
      // What an answer leads to begins where its question began.
      if (form.closest("#asked") && byId("play").getBoundingClientRect().top < 0) byId("play").scrollIntoView();
    } else if (reply && edits.has(idOf(form))) {
      drafted.set(form, offerFor(form).html);
      refill(form, reply.parts);
    }
    tell(reply && reply.parts);
    show();
    if (!reply) connect();
  };

  /** @type {HTMLButtonElement | null} Older browsers do not say which button has submitted a form. */
  let pressed = null;

  const takeIdea = (/** @type {Element} */ idea) => {
    for (const box of all(idea.closest("fieldset") || idea, "textarea")) {
      Object.assign(box, { value: idea.textContent }).dispatchEvent(new Event("input", { bubbles: true }));
    }
  };

  /** The board is guarded, so that a double tap on a piece does not also move it. */
  const choosePiece = (/** @type {Element} */ piece) => {
    for (const fold of foldsOf(piece)) {
      fold.toggleAttribute("open");
      all(page, "#board").forEach(guard);
    }
  };

  if (!isAside) {
    page.addEventListener("click", ({ target }) => {
      pressed = target instanceof Element ? target.closest("button") : null;
      if (pressed && pressed.matches(".idea")) takeIdea(pressed);
      if (target instanceof Element && target.matches(".counter")) choosePiece(target);
    });
    page.addEventListener(
      "toggle",
      ({ target }) => {
        const folds = all(page, "details[open] > form[id^=spots]").map(
          (form) => /** @type {Element} */ (form.parentNode),
        );
        if (folds.some((fold) => fold === target))
          folds.forEach((fold) => fold === target || fold.removeAttribute("open"));
        lightSpots();
      },
      true,
    );
    page.addEventListener("input", ({ target }) => {
      const { form, name } = /** @type {HTMLInputElement} */ (target);
      if (!form || !offerOf(form)) return;
      // A level and its text are one value.
      const key = name.replace(/#$/, "");
      noteEdit(form, [key, key + "#"]);
      if (form.hasAttribute("data-drafts")) draftSoon(form);
    });
    page.addEventListener("submit", (event) => {
      const form = /** @type {HTMLFormElement} */ (event.target);
      event.preventDefault();
      if (isSending || form.hasAttribute("data-guarded")) return;
      const answer = pressed && pressed.form === form && pressed.name ? [[pressed.name, pressed.value]] : [];
      send(form, boxesOf(form).concat(answer));
    });
    notices.addEventListener("click", (event) => {
      event.preventDefault();
      notices.textContent = "";
    });
  }

  // The stream. A sleeping phone's connection dies without an error, and `EventSource` gives up after one refusal, so
  // this opens a new one whenever the heartbeat is missed or anything fails.

  /** @type {EventSource | null} */
  let stream = null;
  let timer = 0,
    failures = 0;

  /** @type {(state: string, words: string) => void} */
  const say = (state, words) => {
    document.body.dataset.state = state;
    if (status.textContent !== words) status.textContent = words;
    status.hidden = !words;
  };

  const disconnect = () => {
    clearTimeout(timer);
    if (stream) stream.close();
    stream = null;
  };

  const retry = () => {
    disconnect();
    timer = setTimeout(connect, Math.min(250 * 2 ** failures++, RETRY));
  };

  const fail = () => {
    if (document.body.dataset.state !== "gone") say("offline", OFFLINE);
    retry();
    // A stream does not say why it was refused.
    fetch("icon.svg").then(
      ({ status }) => status === 403 && say("gone", GONE),
      () => {},
    );
  };

  const expectBeat = () => {
    clearTimeout(timer);
    timer = setTimeout(fail, heartbeat * 2.5);
  };

  const connect = () => {
    disconnect();
    // A browser has only six connections to a server, so a hidden tab gives its own up.
    if (document.hidden) return;
    stream = new EventSource("events");
    timer = setTimeout(fail, heartbeat / 2);
    stream.onerror = fail;
    stream.addEventListener("beat", expectBeat);
    stream.addEventListener("gone", () => {
      say("gone", GONE);
      retry();
    });
    stream.addEventListener("page", (event) => {
      failures = 0;
      latest = event.data;
      expectBeat();
      say("live", "");
      show();
    });
  };

  document.addEventListener("visibilitychange", connect);
  addEventListener("online", connect);
  addEventListener("pageshow", ({ persisted }) => persisted && connect());
  addEventListener("pagehide", disconnect);
  document.body.classList.add("scripted");
  if (location.search.startsWith("?said=")) history.replaceState(null, "", "./" + location.hash);
  connect();
})();
