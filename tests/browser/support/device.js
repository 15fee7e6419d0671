// A phone or a television: one page with its own cookies, and every fault that has been seen on it.
import { join } from "node:path";
import { inspect } from "./inspect.js";
import { PATIENCE, expectIn, until } from "./until.js";

/** The browser maps this name to loopback. Unlike 127.0.0.1, it is no secure context, just as at a real table. */
export const HOST = "table.test";

export const PHONE = { viewport: { width: 360, height: 740 }, isMobile: true, hasTouch: true };
export const TELEVISION = { viewport: { width: 1280, height: 720 } };

export class Device {
  faults = new Set();

  constructor(name, settings) {
    this.name = name;
    this.settings = settings;
  }

  async open(browser, link) {
    const address = new URL(link);
    address.hostname = HOST;
    const context = await browser.newContext(this.settings);
    context.setDefaultTimeout(PATIENCE);
    context.on("request", (request) => {
      if (new URL(request.url()).origin !== address.origin) this.faults.add(`It asked for ${request.url()}`);
    });
    context.on("response", (response) => {
      if ([404, 500].includes(response.status())) this.faults.add(`${response.url()} gave ${response.status()}`);
    });
    context.on("weberror", (error) => this.faults.add(`A script failed: ${error.error().stack}`));
    context.on("console", (message) => {
      if (/^Fault: |Content.Security.Policy/i.test(message.text())) this.faults.add(message.text());
    });
    await context.addInitScript(`
      const report = (fault) => console.error("Fault: " + fault);
      addEventListener("securitypolicyviolation", (event) => report("It broke " + event.violatedDirective));
      // The television fits itself to its screen on the same events, and must go first.
      const check = () => setTimeout(() => (${inspect})(${this.settings.viewport.width}).forEach(report));
      addEventListener("load", check);
      document.addEventListener("seneschal:page", check);
    `);
    this.page = await context.newPage();
    this.page.on("dialog", (dialog) => {
      this.faults.add(`A dialog opened: ${dialog.message()}`);
      return dialog.dismiss();
    });
    await this.page.goto(address.href);
    if (await this.page.evaluate(() => isSecureContext)) this.faults.add("The page is a secure context.");
    if (this.settings.javaScriptEnabled !== false) await this.is("live");
  }

  /** Waits for the connection to be `live`, `offline` or `gone`. */
  is(state) {
    return this.page.locator(`body[data-state=${state}]`).waitFor({ state: "attached" });
  }

  /** The words that `part` of the page shows, on one line. */
  async text(part = "body") {
    return (await this.page.locator(part).allInnerTexts()).join(" ").replace(/\s+/g, " ");
  }

  async sees(wanted, part = "body") {
    await until(async () => expectIn(await this.text(part), wanted, `${this.name}'s ${part}`));
    await this.inspect();
  }

  /** Unfolding and typing change a page without the server, so it is also inspected at each step of a test. */
  async inspect() {
    const faults = await until(() => this.page.evaluate(inspect, this.settings.viewport.width));
    faults.forEach((fault) => this.faults.add(fault));
  }

  /** Waits until a form is offered, and unfolds it. `label` is its whole name, or a pattern. */
  async form(label) {
    const form = this.page.getByRole("form", { name: label, exact: true, includeHidden: true });
    await until(async () => {
      if ((await form.count()) !== 1) throw new Error(`${this.name} is not offered ${label}:\n${await this.text()}`);
    });
    const folded = this.page.locator("details.offer:not([open])", { has: form });
    if (await folded.count()) await this.tap(folded.locator("> summary"));
    return form;
  }

  /** Fills in a form's boxes by their labels, and leaves it unsent. */
  async fill(label, boxes) {
    const form = await this.form(label);
    for (const [name, value] of Object.entries(boxes)) {
      const box = form.getByLabel(name, { exact: true });
      if (value === true) await this.tap(box);
      else if (value.choose) await box.selectOption({ label: value.choose });
      else await box.fill(String(value));
    }
    await this.inspect();
    return form;
  }

  /** Fills in a form, and sends it with its main button or with the one named. */
  async send(label, boxes = {}, button = undefined) {
    const form = await this.fill(label, boxes);
    await this.submit(button ? form.getByRole("button", { name: button, exact: true }) : form.locator("button.send"));
  }

  /** Taps a button that sends a form, and fails unless the server takes it. */
  async submit(button) {
    const reply = await this.attempt(button);
    if (reply.status() >= 400) throw new Error(`${this.name} was refused: ${await this.text("#notices")}`);
  }

  /** Taps a button that sends a form, and gives the server's reply once the page has dealt with it. */
  async attempt(button) {
    await this.ready(button);
    const isAnswer = (request) => request.method() === "POST" && !request.postData()?.includes("_check=");
    const replied = this.page.waitForResponse((response) => isAnswer(response.request()));
    const [reply] = await Promise.all([replied, this.tap(button)]);
    await this.page.locator("#page[aria-busy]").waitFor({ state: "detached" });
    return reply;
  }

  /** A form whose question is new takes no tap for a moment. */
  ready(button) {
    return until(async () => {
      if (await button.evaluate((one) => one.form.hasAttribute("data-guarded"))) throw new Error("It is guarded.");
    });
  }

  /** Taps as a thumb does, in the middle of the screen, which the bar and the notices do not cover. */
  async tap(target) {
    await target.evaluate((one) => one.scrollIntoView({ block: "center", behavior: "instant" }));
    await target.tap();
  }

  /** Follows a link in the bar at the foot of the page. */
  go(tab) {
    return this.page.locator("#tabs").getByRole("link", { name: tab }).tap();
  }

  /** The button that lies over a place on the map. */
  spot(place) {
    return this.page.locator("#board svg").getByRole("button", { name: place });
  }

  photograph(settings = {}) {
    // Hiding the caret would add a style, which the page's policy forbids.
    return this.page.screenshot({ ...settings, caret: "initial", animations: "disabled" });
  }

  /** Keeps a picture of the whole page, if `$SCREENSHOTS` names a folder for them. */
  async keep(name) {
    const folder = process.env.SCREENSHOTS;
    if (folder) await this.photograph({ path: join(folder, `${name}.png`), fullPage: true });
  }
}
