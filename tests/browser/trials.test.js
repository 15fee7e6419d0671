// An evening of Trials, from an empty campaign to its close.
import assert from "node:assert/strict";
import { test } from "node:test";
import { questor } from "./support/party.js";
import { atTable } from "./support/table.js";

const script = `
  handout "The abbot's letter" text="Come before the thaw." secret="It is a forgery."
  secret The ferryman is a spy.
`;

/** The boxes for talent and skill, from pairs in the sheet's order. */
function aptitudes(...pairs) {
  const boxes = ["Manner", "Survival", "Warfare", "Wits"].flatMap((name, at) => [
    [`${name}, Talent`, pairs[at][0]],
    [`${name}, Skill`, pairs[at][1]],
  ]);
  return Object.fromEntries(boxes);
}

test("an evening of Trials is played from two phones", () =>
  atTable({ game: "trials", script }, async (table) => {
    const { gm } = table;
    const television = await table.television();
    await television.sees("Scan the code", ".invitation");
    await television.keep("television-invitation");

    // The players ask for seats, and get nothing until the GM lets them in.
    const [priya, tom] = [await table.newcomer("Priya"), await table.newcomer("Tom", { colorScheme: "dark" })];
    for (const phone of [priya, tom]) {
      await phone.send("A new seat", { "Your name": phone.name });
      await phone.sees(`Waiting for the GM to let ${phone.name} in.`);
      await phone.keep("join-waiting");
      assert.equal((await gm.links()).seats[phone.name], undefined);
      await gm.accept(`${phone.name} asks for a new seat`);
      await phone.sees("Make your questor", "#asked");
      await phone.is("live");
    }
    await gm.backToPlay();

    // The lead spends 18 of 20 points and the supporter 24 of 26. The rest become virtue and narrative points.
    const elowen = { Name: "Elowen", lead: true, "Strength 1": "Fords and bridges" };
    await priya.fill("Make your questor", { ...elowen, ...aptitudes([3, 1], [3, 1], [5, 2], [3, 0]) });
    await priya.sees("18 of 20", "#asked");
    await priya.keep("trials-making");
    const toms = await tom.fill("Make your questor", { support: true });
    await priya.send("Make your questor");
    // The lead's role leaves Tom's list, and what he has picked stays picked.
    await toms.getByLabel("lead", { exact: true }).waitFor({ state: "detached" });
    assert(await toms.getByLabel("support", { exact: true }).isChecked());
    await television.sees("Elowen", ".party");
    await tom.send("Make your questor", {
      Name: "Brannoc",
      ...aptitudes([2, 2], [3, 4], [4, 5], [2, 2]),
    });
    await television.sees("Brannoc", ".party");
    const party = (await gm.state()).questors.map(({ name, player, virtue, np }) => [name, player, virtue, np]);
    assert.deepEqual(party, [
      ["Elowen", "Priya", 2, 0],
      ["Brannoc", "Tom", 0, 2],
    ]);
    await gm.command('evening open "The ford"');
    await television.sees("Evening 1: The ford", ".stage");
    await television.keep("television-opening");

    // Survival 3/1 at complexity 6 is three dice above 5, and a strength adds a fourth.
    await gm.walk(["t", "Aptitude"], ["1", /Who +Elowen/], ["2", "Roll 3 dice"]);
    await television.sees("Roll 3 dice, need 2 of 6+", ".stage");
    await priya.send("Offer a strength: Fords and bridges");
    await priya.sees("Fords and bridges", "#waiting");
    await gm.accept("Priya: Offer a strength");
    await gm.sees("Roll 4 dice");
    await television.sees("Roll 4 dice, need 2 of 6+", ".stage");
    await television.keep("television-rolling");
    await gm.handOver();
    const roll = await priya.fill(/^Roll 4 dice/, { Dice: "8 3 6 0" });
    await priya.keep("trials-asked");
    await priya.submit(roll.getByRole("button", { name: "Roll", exact: true }));
    await television.sees(/8 3 6 10.*victory by 1.*Priya narrates/i, ".stage");
    await television.keep("television-rolled");
    const { successes, margin, won, narrator } = (await gm.state()).last_trial;
    assert.deepEqual({ successes, margin, won, narrator }, { successes: 3, margin: 1, won: true, narrator: "Elowen" });

    const tale = "She finds the stones by the sound of the water.";
    await priya.sees("Narrate the victory", "#asked");
    await priya.send("Narrate the victory", { Text: tale });
    await Promise.all([television.sees(tale), tom.sees(tale), gm.sees(tale)]);

    // No success against a difficulty of 3 leaves an infirmity of 1, which its player places.
    await gm.command("trial Brannoc wits difficulty=3 dice=1,4");
    await television.sees(/defeat by 3/i, ".stage");
    await tom.fill(/^Describe your infirmity/, { "What it is": "a night lost in the marsh", Survival: true });
    await tom.keep("trials-wound");
    await tom.send(/^Describe your infirmity/);
    await television.sees("a night lost in the marsh");
    const { survival, wits } = (await questor(gm, "Brannoc")).aptitudes;
    assert.deepEqual([survival.infirmity, survival.dice, wits.infirmity], [1, 2, 0]);

    // A small detail costs 1 point, once the GM agrees.
    await tom.form("Spend points on the story");
    await tom.sees("Costs 1 narrative point.", "#offers");
    await tom.keep("trials-spending");
    await tom.send("Spend points on the story", { "a detail of the scene": true, Fact: "A ferry is coming." });
    assert.equal((await questor(gm, "Brannoc")).np, 2);
    await gm.accept("Tom: Spend points");
    await television.sees("A ferry is coming.");
    assert.equal((await questor(gm, "Brannoc")).np, 1);

    await gm.command("whisper Tom The ring is warm.");
    await tom.sees("The ring is warm.", "#whispers");
    await tom.send("Whisper to the GM", { Words: "I pocket it." });
    await gm.sees("A whisper waits");
    assert.doesNotMatch(await gm.screen(), /I pocket it/);
    await gm.walk(["C-g", "I pocket it."], ["C-g", "secrets veiled"]);
    await tom.keep("trials-whispers");

    await priya.go("Handouts");
    await priya.sees("There is nothing here yet.");
    await gm.command("disclose abbot");
    await television.sees("Come before the thaw.", ".stage");
    await television.keep("television-handout");
    await priya.sees(/Handouts ?1/, "#bar");
    await priya.go("Handouts");
    await priya.sees("The abbot's letter", "#aside");
    await priya.tap(priya.page.getByText("The abbot's letter"));
    await priya.sees("Come before the thaw.", "#aside");
    await priya.keep("handouts");
    assert.doesNotMatch(await priya.page.content(), /forgery/);
    await priya.go("Rules");
    await priya.sees("Rules", "#aside h1");
    await priya.tap(priya.page.locator("#aside summary").first());
    await priya.inspect();
    await priya.keep("rules");
    await priya.go("Story");

    await gm.command("evening close");
    await television.sees("Until next time", ".stage");
    await television.keep("television-closing");
    await Promise.all([priya.sees("Until next time"), tom.sees("Until next time")]);
    assert.equal((await gm.state()).table.evening_open, false);

    assert.doesNotMatch(await tom.page.content(), /forgery|is a spy/);
    for (const other of [priya, television]) {
      assert.doesNotMatch(await other.page.content(), /forgery|is a spy|ring is warm|I pocket it/);
    }
  }));
