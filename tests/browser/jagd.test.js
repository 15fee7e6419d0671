// A whole game of Die Jagd, in which the GM presses no key.
import assert from "node:assert/strict";
import { test } from "node:test";
import { atTable } from "./support/table.js";

const script = "seat Gregor\nseat Inga\nseat Manuel\nstart first=Gregor";

/** What each puts on the Templar Alberto, of 100 points. */
const INFLUENCE = { Gregor: 15, Inga: 23, Manuel: 12 };

test("a whole Jagd is played by tapping the map", () =>
  atTable({ game: "jagd", script }, async (table) => {
    const { gm } = table;
    await gm.backToPlay();
    const television = await table.television();
    const phones = [await table.seat("Gregor"), await table.seat("Inga"), await table.seat("Manuel")];
    const [gregor, inga, manuel] = phones;
    const hunt = async () => (await gm.state()).hunt;

    const expectOwnSheets = async () => {
      for (const phone of phones) {
        await phone.sees(new RegExp(`Alberto Castellano ${INFLUENCE[phone.name]} `), "#sheet");
      }
      for (const device of [...phones, television]) {
        const words = (await device.page.locator("#page").textContent()).replace(/\s+/g, " ");
        for (const [name, points] of Object.entries(INFLUENCE)) {
          assert.equal(words.includes(String(100 - points)), name === device.name, `${name}'s rest on ${device.name}`);
        }
        // Inga reveals nothing before the end.
        assert.equal(words.includes(String(INFLUENCE.Inga)), device === inga, `Inga's points on ${device.name}`);
      }
    };
    const announce = async (mover, field) => {
      await mover.sees(/Move T3 Alberto Castellano from/, "#moves");
      if (!(await mover.page.locator(".piece-t3.chosen").count())) await mover.tap(mover.page.locator(".piece-t3"));
      await mover.page.locator("#board:not([data-guarded]) .piece-t3.chosen").waitFor();
      await mover.submit(mover.spot(new RegExp(`: ${field}`)));
    };
    const allow = (mover, field) => {
      const pass = new RegExp(`^Pass, and let ${mover.name} move .* to ${field}`);
      return Promise.all(phones.filter((one) => one !== mover).map((one) => one.send(pass)));
    };
    const move = async (mover, field) => {
      await announce(mover, field);
      await allow(mover, field);
      assert.equal((await hunt()).initiates.t3, field);
    };

    await gregor.keep("jagd-assigning");
    for (const phone of phones) {
      const form = await phone.form("Assign your opening influence");
      await form.getByLabel(/^T3 Alberto Castellano/).fill(String(INFLUENCE[phone.name]));
      await phone.send("Assign your opening influence");
    }
    await expectOwnSheets();

    // The mover need only match an objection. Nobody can claim more than their sheet shows.
    await gregor.form(/^Move T3/);
    await gregor.keep("jagd-moving");
    await announce(gregor, "Tortosa");
    await television.sees("Does anyone object");
    await television.keep("television-jagd");
    const objection = await manuel.fill(/^Object/, { Reveals: 13 });
    await manuel.keep("jagd-objecting");
    assert.equal((await manuel.attempt(objection.locator("button.send"))).ok(), false);
    assert.equal((await hunt()).auction.objector, null);
    await manuel.send(/^Object/, { Reveals: 5 });
    await gregor.send(/^Insist against Manuel's 5/, { Reveals: 5 });
    await manuel.sees(/Gregor‹? · · 5/, "#now");
    await manuel.send(/^Object/, { Reveals: 12 });
    await gregor.form(/^Insist against Manuel's 12/);
    await gregor.send(/^Give in/);
    const { initiates, turn, rejected } = await hunt();
    assert.deepEqual([initiates.t3, turn, rejected], ["Temple", "Gregor", 1]);

    await gregor.sees(/Gregor's turn/, "#now");

    // The grail lies in Golgota, four steps from the Temple.
    await move(gregor, "Rhodes");
    await move(inga, "Cyprus");
    await move(manuel, "Patmos");
    await move(gregor, "Golgota");
    assert.deepEqual((await hunt()).grail, { bearer: "t3", field: "Golgota" });
    await move(inga, "Tyre");
    await move(manuel, "Cyprus");
    await move(gregor, "Tortosa");
    await inga.send("Assign influence, or bluff");
    await expectOwnSheets();
    await manuel.form(/with the grail, which ENDS THE GAME$/);
    await manuel.keep("jagd-ending");
    await manuel.send(/with the grail, which ENDS THE GAME$/);
    await allow(manuel, "Temple");

    // Whoever has the most influence on the bearer wins, and not whoever moved him.
    assert.deepEqual((await hunt()).winners, ["Inga"]);
    await Promise.all([...phones, television, gm].map((screen) => screen.sees(/Inga wins/i)));
    await television.sees(/\b23\b/);
    await television.keep("television-jagd-won");
    await gregor.keep("jagd-won");
  }));
