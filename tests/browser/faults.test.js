// The other tests pass only if no page had a fault. This one shows that each kind of fault would be noticed.
import { test } from "node:test";
import { UNDER_WAY } from "./support/party.js";
import { Table } from "./support/table.js";
import { expectIn, until } from "./support/until.js";

test("each kind of fault in a page is noticed", async (context) => {
  const table = new Table();
  context.after(() => table.close());
  await table.open(UNDER_WAY);
  const { page } = await table.seat("Priya");
  const noticed = (fault) => until(async () => expectIn((await table.faults()).join("\n"), fault, "The list"));

  await page.evaluate(() => {
    document.body.append(document.createElement("input"));
    document.body.style.width = "400px";
    document.body.setAttribute("onclick", "void 0");
    document.body.click();
    document.body.addEventListener("slip", () => null.length);
    document.body.dispatchEvent(new Event("slip"));
  });
  await noticed("A control has no label");
  await noticed(/The page is 4\d\d px wide/);
  await noticed("It broke script-src");
  await noticed("A script failed");

  // The same server under its number is another origin.
  await page.goto((await table.gm.links()).table).catch(() => {});
  await noticed("It asked for http://127.0.0.1");
});
