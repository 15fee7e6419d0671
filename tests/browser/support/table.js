// A whole table: the dashboard, and one browser that holds every phone and the television.
import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium } from "playwright-core";
import { Dashboard } from "./dashboard.js";
import { Device, HOST, PHONE, TELEVISION } from "./device.js";

function launch() {
  const onPath = process.env.PATH.split(delimiter).map((folder) => join(folder, "chromium"));
  const executablePath = process.env.CHROMIUM ?? onPath.find(existsSync);
  assert(executablePath, "There is no chromium on PATH. Install it, or set CHROMIUM to its path.");
  // No other name resolves, so nothing can leave this computer.
  const names = `--host-resolver-rules=MAP ${HOST} 127.0.0.1, MAP * ~NOTFOUND`;
  return chromium.launch({ executablePath, args: [names, "--no-proxy-server", "--disable-gpu", "--disable-quic"] });
}

export class Table {
  gm = new Dashboard();
  devices = [];

  async open(campaign) {
    this.browser = await launch();
    await this.gm.create(campaign);
    await this.gm.start();
  }

  async close() {
    await Promise.all([this.browser?.close(), this.gm.close()]);
  }

  async television() {
    return this.#device("The television", TELEVISION, (await this.gm.links()).table);
  }

  /** A phone that has scanned the code for joining. */
  async newcomer(name, settings = {}) {
    return this.#device(name, { ...PHONE, ...settings }, (await this.gm.links()).join);
  }

  /** A phone that has opened its seat's own link. */
  async seat(name, settings = {}) {
    return this.#device(name, { ...PHONE, ...settings }, (await this.gm.links()).seats[name]);
  }

  /** Every fault that any page has had so far. */
  async faults() {
    await Promise.all(this.devices.map((device) => device.inspect()));
    return this.devices.flatMap((device) => Array.from(device.faults, (fault) => `${device.name}: ${fault}`));
  }

  async #device(name, settings, link) {
    const device = new Device(name, settings);
    await device.open(this.browser, link);
    this.devices.push(device);
    return device;
  }
}

/** Opens a campaign, lets `play` use it, and then fails if any page had a fault on the way. */
export async function atTable(campaign, play) {
  const table = new Table();
  try {
    await table.open(campaign);
    await play(table);
    assert.deepEqual(await table.faults(), []);
  } finally {
    await table.close();
  }
}
