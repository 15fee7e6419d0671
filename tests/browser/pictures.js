// Remakes the manual's pictures of the television and of a phone, from the sample campaign of Trials.
import { readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import UPNG from "upng-js";
import { ROOT } from "./support/dashboard.js";
import { atTable } from "./support/table.js";

const script = await readFile(join(ROOT, "saves/trials/script.txt"), "utf8");

/** Saves what a device shows in 256 colours, which makes the file much smaller. */
async function save(device, name) {
  const image = UPNG.decode(await device.photograph());
  const small = UPNG.encode(UPNG.toRGBA8(image), image.width, image.height, 256);
  await writeFile(join(ROOT, "docs/pictures", name), new Uint8Array(small));
}

await atTable({ game: "trials", slot: "The Wounded Year", script }, async (table) => {
  const { gm } = table;
  await gm.backToPlay();
  const television = await table.television();
  const phone = await table.seat("Priya", { deviceScaleFactor: 2 });

  await gm.walk(["t", "Aptitude"], ["1", /Who +Elowen/], ["1", /Roll \d+ dice/], ["g", /› +Goal/]);
  await gm.press("-l", "Pass the gate");
  await gm.sees("Pass the gate");
  await gm.handOver();
  const roll = await phone.form(/^Roll \d+ dice/);
  const button = roll.getByRole("button", { name: "Roll", exact: true });
  await button.waitFor();
  await phone.ready(button);
  await phone.page.locator("#asked").evaluate((one) => one.scrollIntoView({ behavior: "instant" }));
  await phone.page.locator("#summons").waitFor({ state: "hidden" });
  await save(phone, "phone.png");

  const [, pool] = (await roll.getAttribute("aria-label")).split(" ");
  await phone.send(/^Roll \d+ dice/, { Dice: [9, 3, 7, 0, 2, 8, 5].slice(0, pool).join(" ") }, "Roll");
  await television.sees(/victory/i, ".stage");
  await save(television, "television.png");
});
