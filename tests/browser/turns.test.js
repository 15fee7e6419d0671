// Some turns of HeroQuest, Destiny and Camelot.
import assert from "node:assert/strict";
import { test } from "node:test";
import { atTable } from "./support/table.js";

const heroquest = {
  game: "heroquest",
  script: 'hero Gwen player=Priya ability="Lance 7W" ability="Blunt Courtesy 18"\nevening open',
};

test("in HeroQuest a player rolls her own die, and bumps the result", () =>
  atTable(heroquest, async (table) => {
    const { gm } = table;
    await gm.backToPlay();
    const [television, priya] = [await table.television(), await table.seat("Priya")];
    await gm.walk(["t", "Resistance"], ["1", /Who +Gwen/], ["1", /Ability +Lance/], ["1 4", /Resistance 14/]);
    await gm.walk(["Down", /› +Dice/], ["/ 1 2", /Dice +\/12/]);
    await gm.handOver();
    await television.sees("7 or less, against 14 or less", ".stage");
    const roll = await priya.form("Roll for Gwen");
    assert.equal(await roll.getByRole("textbox").count(), 1);
    await roll.getByLabel(/^Your d20/).fill("9");
    await priya.keep("heroquest-asked");
    await priya.submit(roll.getByRole("button", { name: "Roll", exact: true }));

    // Her 9 fails against 7, and her mastery makes it a success. His 12 succeeds too, so the lower die wins narrowly.
    await television.sees(/marginal victory/i, ".stage");
    const rolled = (await gm.state()).last_contest;
    assert.deepEqual(
      [rolled.dice, rolled.levels, rolled.result],
      [[9, 12], ["success", "success"], "marginal victory"],
    );

    // A hero point makes it a critical, which is one level better than his.
    await priya.send(/^Spend 1 hero point/);
    await television.sees(/minor victory/i, ".stage");
    await television.keep("television-heroquest");
    const { last_contest: bumped, heroes } = await gm.state();
    assert.deepEqual([bumped.levels, bumped.result, heroes[0].hp], [["critical", "success"], "minor victory", 2]);
  }));

const destiny = {
  game: "destiny",
  script: 'hero Freya player=Priya role=Warrior early="I fought off a wraith" pursuit="Free my village"\nevening open',
};

test("in Destiny a player claims her expertise, rolls, uses destiny and writes history", () =>
  atTable(destiny, async (table) => {
    const { gm } = table;
    await gm.backToPlay();
    const [television, priya] = [await table.television(), await table.seat("Priya")];

    // A 6 always passes, a 5 in a preferred action, a 4 with expertise, and a 3 while she is Strong.
    await gm.walk(["t", "Expertise ["], ["1", /Who +Freya/], ["1", "passes on 3, 5 or 6"]);
    await priya.send(/^Claim your expertise/);
    await gm.accept("Priya: Claim your expertise");
    await gm.sees("passes on 3, 4, 5 or 6");
    await gm.handOver();
    await television.sees("passes on 3, 4, 5 or 6", ".stage");
    await priya.keep("destiny-asked");
    await priya.send("Roll the dice", { Dice: "4 2" }, "Roll");
    await television.sees(/mixed result/i, ".stage");
    await television.keep("television-destiny");
    const { dice, passing, result } = (await gm.state()).last_action;
    assert.deepEqual({ dice, passing, result }, { dice: [4, 2], passing: [3, 4, 5, 6], result: "mixed result" });

    await priya.send(/^Use destiny to make your roll/, { "I fought off a wraith": true, How: "She fears no spirit." });
    await television.sees("She fears no spirit.");
    await priya.send("Add to your history", { Entry: "I held the bridge." });
    const { last_action: turned, heroes } = await gm.state();
    assert.match(turned.result, /success/);
    assert.equal(heroes[0].destiny, "spent");
    assert.match(await gm.log(), /I held the bridge/);
  }));

// With this seed, Bors begins at Tara and moves first, and Alfred begins at Castle Chariot.
const camelot = { game: "camelot", seed: 1, script: "seat Alfred\nseat Bors\nstart basic" };

test("in Camelot each knight rides by tapping the map", () =>
  atTable(camelot, async (table) => {
    const { gm } = table;
    await gm.backToPlay();
    const television = await table.television();
    const [alfred, bors] = [await table.seat("Alfred"), await table.seat("Bors")];
    const places = async () => (await gm.state()).knights.map((knight) => knight.at);
    assert.deepEqual(await places(), ["Castle Chariot", "Tara"]);

    // Dublin is two moves from Tara, by way of Ireland.
    await bors.sees("Bors is at Tara, with 3 moves.", "#asked");
    await bors.keep("camelot-riding");
    assert.equal(await alfred.page.locator(".spot, #asked").count(), 0);
    await bors.submit(bors.spot(/: Dublin$/));
    await television.sees("Ireland, then Dublin");
    await television.keep("television-camelot");
    assert.deepEqual(await places(), ["Castle Chariot", "Dublin"]);

    await alfred.sees("Alfred is at Castle Chariot, with 3 moves.", "#asked");
    await alfred.sees("Dublin", "#lately");
    await alfred.submit(alfred.spot(/: Strangore$/));
    assert.deepEqual(await places(), ["Strangore", "Dublin"]);

    // Whatever they meet, the first answer to each question brings them to the third round.
    for (let answers = 0, state = await gm.state(); state.round < 3; answers++, state = await gm.state()) {
      assert(answers < 20, "The knights do not get on.");
      const phone = { Alfred: alfred, Bors: bors }[state.prompt.knight];
      await phone.sees(`Turn ${state.round} · ${phone.name}`, "#now");
      await phone.sees(state.prompt.question, "#asked");
      await phone.submit(phone.page.getByRole("form", { name: state.prompt.question }).getByRole("button").first());
    }
    await television.sees(/Turn 3/i);
    await alfred.keep("camelot-later");
  }));
