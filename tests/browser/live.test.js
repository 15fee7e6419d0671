// What keeps a page trustworthy in every game: taps count once, typing is never lost, and text stays text.
import assert from "node:assert/strict";
import { test } from "node:test";
import { UNDER_WAY, questor } from "./support/party.js";
import { atTable } from "./support/table.js";

const TRAIN = /^Train a skill/;
const WHISPER = "Whisper to the GM";

// Training costs the lead 2 virtue. With 6, only the page and the server keep her from training twice.
const rich = { ...UNDER_WAY, script: `${UNDER_WAY.script}\nadjust Elowen virtue=+4` };

async function expectTrainedOnce(gm) {
  const { virtue, aptitudes } = await questor(gm, "Elowen");
  assert.deepEqual({ virtue, skill: aptitudes.wits.skill }, { virtue: 4, skill: 1 });
}

test("a double tap counts once", () =>
  atTable(rich, async (table) => {
    const priya = await table.seat("Priya");
    const button = (await priya.fill(TRAIN, { Wits: true })).locator("button.send");
    await priya.ready(button);

    // The answer is held back until both taps have landed, as on a slow network.
    let release;
    const tapped = new Promise((resolve) => (release = resolve));
    await priya.page.route(priya.page.url(), (route) => tapped.then(() => route.continue()));
    await button.evaluate((one) => one.scrollIntoView({ block: "center", behavior: "instant" }));
    const { x, y, width, height } = await button.boundingBox();
    const posted = priya.page.waitForRequest((one) => one.method() === "POST" && !one.postData().includes("_check="));
    await priya.page.touchscreen.tap(x + width / 2, y + height / 2);
    await priya.page.touchscreen.tap(x + width / 2, y + height / 2);
    release();
    await priya.sees("4 virtue", "#sheet");

    // A page without its script would have sent both.
    const again = (body) => fetch("./", { method: "POST", body: new URLSearchParams(body) }).then(() => {});
    await priya.page.evaluate(again, (await posted).postData());
    await expectTrainedOnce(table.gm);
  }));

test("a form is posted with scripts turned off", () =>
  atTable(rich, async (table) => {
    const priya = await table.seat("Priya", { javaScriptEnabled: false });
    assert.equal(await priya.page.locator("body.scripted").count(), 0);
    await priya.fill(TRAIN, { Wits: true });
    await priya.keep("without-scripts");
    await priya.send(TRAIN);
    await priya.sees("4 virtue", "#sheet");
    await expectTrainedOnce(table.gm);
  }));

test("half-typed text survives another player's action, on a phone and in the dashboard", () =>
  atTable(rich, async (table) => {
    const { gm } = table;
    await gm.backToPlay();
    const [priya, tom] = [await table.seat("Priya"), await table.seat("Tom")];
    await gm.walk(["n", "Ctrl+J"], ["S n o w", "Snow"]);
    const words = (await tom.form(WHISPER)).getByLabel("Words");
    await tom.tap(words);
    await tom.page.keyboard.type("I follow");
    await tom.page.keyboard.press("Home");

    await priya.send(TRAIN, { Wits: true });
    await tom.sees("raise Wits skill to 1");

    // The keys go to no element in particular, so the focus and the caret must have stayed too.
    await tom.page.keyboard.type("Unseen, ");
    assert.equal(await words.inputValue(), "Unseen, I follow");
    await tom.send(WHISPER);
    await gm.walk(["d r i f t s", "Snowdrifts"]);
    await gm.press("Enter");
    await priya.sees("Snowdrifts");
    assert.match(await gm.log("--gm"), /Tom to the GM: Unseen, I follow/);
  }));

test("a choice stays chosen when its list changes", () =>
  atTable({ game: "destiny" }, async (table) => {
    const priya = await table.newcomer("Priya");
    await priya.send("A new seat", { "Your name": "Priya" });
    await table.gm.accept("Priya asks for a new seat");
    const form = await priya.fill("Make your hero", { Name: "Freya", Role: { choose: "Warrior" } });

    // The draft's reply drops "Choose" from the menu, and brings the role's questions and pursuits.
    const idea = form.locator(".idea").first();
    await idea.waitFor();
    assert.equal(await form.getByLabel("Role", { exact: true }).inputValue(), "Warrior");
    assert.equal(await form.locator(".foreseen + fieldset > legend").innerText(), "Early history");
    const pursuit = await idea.textContent();
    await priya.tap(idea);
    await priya.keep("destiny-making");
    await priya.send("Make your hero");
    const [hero] = (await table.gm.state()).heroes;
    assert.deepEqual([hero.role, hero.pursuit], ["Warrior", pursuit]);
  }));

test("words whose form has gone are kept where they cover nothing", () =>
  atTable(UNDER_WAY, async (table) => {
    const { gm } = table;
    await gm.backToPlay();
    const priya = await table.seat("Priya");
    await gm.command("trial Elowen warfare dice=9,9,9,9,9");
    await priya.fill("Narrate the victory", { Text: "She strikes once." });
    await gm.command("scene Dusk");
    await priya.sees(/Not sent: Narrate the victory/i, "#kept");
    assert.equal(await priya.page.getByLabel("Your words").inputValue(), "She strikes once.");
    const [last, kept] = await Promise.all(["#whispers", "#kept"].map((id) => priya.page.locator(id).boundingBox()));
    assert(kept.y >= last.y + last.height);
  }));

test("hostile text stays text", () =>
  atTable(UNDER_WAY, async (table) => {
    const { gm } = table;
    const television = await table.television();
    const name = '<b id="evil">Eve';
    const eve = await table.newcomer("Eve");
    await eve.keep("join");
    await eve.send("A new seat", { "Your name": name });
    await eve.sees(`let ${name} in`);
    await gm.accept(`${name} asks`);
    await eve.sees(name, "#seat h1");
    await gm.backToPlay();

    const priya = await table.seat("Priya");
    const title = await gm.title();
    const markup = '</textarea><img id="evil" src="x" onerror="alert(1)"><script>alert(2)</script>';
    await gm.command("trial Elowen warfare dice=9,9,9,9,9");
    await priya.send("Narrate the victory", { Text: `So ${markup} \x1b]2;evil\x07\x1b[2J ${"W".repeat(150)}` });
    await Promise.all([eve, priya, television, gm].map((screen) => screen.sees(markup)));
    await eve.keep("hostile");
    await television.keep("television-hostile");
    // A whole page is built apart from the live one.
    await eve.page.reload();
    await eve.sees(markup);
    for (const { page } of [eve, priya, television]) {
      assert.equal(await page.locator("#evil, #page script, #page img").count(), 0);
    }
    assert.equal(await gm.title(), title);
    assert(!(await gm.log()).includes("\x1b"));
  }));
