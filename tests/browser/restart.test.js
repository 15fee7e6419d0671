// The dashboard dies in the middle of an evening, and nobody touches their page.
import assert from "node:assert/strict";
import { test } from "node:test";
import { UNDER_WAY } from "./support/party.js";
import { atTable } from "./support/table.js";

test("after a kill and a restart, the open pages reconnect and play on", () =>
  atTable(UNDER_WAY, async (table) => {
    const { gm } = table;
    await gm.backToPlay();
    const pages = [await table.television(), await table.seat("Priya"), await table.seat("Tom")];
    const [television, priya, tom] = pages;
    let loads = 0;
    pages.forEach(({ page }) => page.on("load", () => loads++));

    await gm.command("trial Elowen warfare dice=9,9,9,9,9");
    const tale = "She unhorses him at the first pass.";
    const form = await priya.fill("Narrate the victory", { Text: tale });
    // What a phone has called done is saved.
    await tom.send("Whisper to the GM", { Words: "I hold her horse." });
    await gm.kill();
    assert.match(await gm.log("--gm"), /I hold her horse/);

    await Promise.all(pages.map((one) => one.sees("Offline", "#status")));
    await television.keep("television-offline");
    await priya.ready(form.locator("button.send"));
    await priya.tap(form.locator("button.send"));
    await priya.sees("What you typed is still here.", "#notices");
    await priya.keep("offline");

    await gm.start();
    await Promise.all(pages.map((one) => one.is("live")));
    for (const { page } of pages) assert.equal(await page.locator("#status").isVisible(), false);
    await gm.sees("phones 2/2");
    assert.equal(await form.getByLabel("Text").inputValue(), tale);
    await priya.send("Narrate the victory");
    await Promise.all([television.sees(tale), tom.sees(tale)]);
    assert.equal((await gm.log()).split(tale).length - 1, 1);

    // Wits 2/2 at complexity 6 is two dice above 4, which just meet a difficulty of 2.
    await gm.walk(["t", "Aptitude"], ["2", /Who +Brannoc/], ["4", "Roll 2 dice"]);
    await gm.handOver();
    await tom.send(/^Roll 2 dice/, { Dice: "5 7" }, "Roll");
    await television.sees(/Brannoc: Wits.*victory/i, ".stage");
    const { successes, margin, won } = (await gm.state()).last_trial;
    assert.deepEqual({ successes, margin, won }, { successes: 2, margin: 0, won: true });
    assert.equal(loads, 0);
  }));
