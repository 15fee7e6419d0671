// Remakes the manual's pictures of the television and of a phone, from the sample campaign of Trials.
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { ROOT } from "./support/dashboard.js";
import { atTable } from "./support/table.js";

const script = await readFile(join(ROOT, "saves/trials/script.txt"), "utf8");
const picture = (name) => join(ROOT, "docs/pictures", name);

await atTable({ game: "trials", slot: "The Wounded Year", script }, async (table) => {
  const { gm } = table;
  await gm.backToPlay();
  const television = await table.television({ colorScheme: "dark" });
  const phone = await table.seat("Priya", { deviceScaleFactor: 2 });

  await gm.walk(["t", "Aptitude"], ["1", /Who +Elowen/], ["1", /Roll \d+ dice/], ["g", /› +Goal/]);
  await gm.press("-l", "Talk her way through the gate");
  await gm.sees("the gate");
  await gm.handOver();
  const roll = await phone.form(/^Roll \d+ dice/);
  const button = roll.getByRole("button", { name: "Roll", exact: true });
  await button.waitFor();
  await phone.ready(button);
  await phone.go("Play");
  await phone.page.locator("#summons").waitFor({ state: "hidden" });
  await phone.photograph(picture("phone.png"));

  const [, pool] = (await roll.getAttribute("aria-label")).split(" ");
  await phone.send(/^Roll \d+ dice/, { Dice: [9, 3, 7, 0, 2, 8, 5].slice(0, pool).join(" ") }, "Roll");
  await television.sees(/victory/i, ".stage");
  await television.photograph(picture("television.png"));
});
