// The GM's side: the real program in a terminal of its own, driven by keys.
import { execFile, spawnSync } from "node:child_process";
import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { promisify } from "node:util";
import { expectIn, until } from "./until.js";

export const ROOT = resolve(import.meta.dirname, "../../..");
const PROGRAM = resolve(process.env.SENESCHAL ?? join(ROOT, "target/debug/seneschal"));

export class Dashboard {
  port = 0;

  /** Makes a seeded campaign in a folder of its own, and applies `script` to it. */
  async create({ game, slot = "Winter", seed = 1, script = "" }) {
    this.slot = slot;
    this.folder = await mkdtemp(join(tmpdir(), "seneschal-"));
    // A terminal would outlive a test that is interrupted.
    process.once("exit", () => spawnSync("tmux", ["-S", join(this.folder, "tmux"), "kill-server"]));
    await writeFile(join(this.folder, "config.ron"), "()");
    await writeFile(join(this.folder, "script.txt"), script);
    await this.#program("new", slot, "--game", game, "--seed", String(seed));
    await this.#program("run", slot, join(this.folder, "script.txt"));
  }

  /** Opens the dashboard and shares it, on a free port at first and on the same one after a kill. */
  async start() {
    const play = [PROGRAM, "play", this.slot, `--share=127.0.0.1:${this.port}`];
    // The server outlives a killed program, so that the next start cannot meet it as it closes.
    const terminal = ["new-session", "-d", "-x", "120", "-y", "40", "-P", "-F", "#{pane_id} #{pane_pid}"];
    const made = await this.#tmux("start-server", ";", "set", "-g", "remain-on-exit", "on", ";", ...terminal, ...play);
    [this.pane, this.pid] = made.trim().split(" ");
    await this.sees("The table is shared");
    this.port = new URL((await until(() => this.links())).join).port;
  }

  /** Leaves the list of links, which the dashboard shows first if no phone has a seat yet. */
  async backToPlay() {
    await this.press("Escape");
    await this.lacks("http://127.0.0.1:");
  }

  async kill() {
    process.kill(Number(this.pid), "SIGKILL");
    await until(async () => expectIn(await this.#tmux("display", "-pt", this.pane, "#{pane_dead}"), "1", "tmux"));
  }

  async close() {
    if (this.pane) await this.#tmux("kill-server");
    if (this.folder) await rm(this.folder, { recursive: true, maxRetries: 10 });
  }

  /** Presses keys, which have tmux's names, such as `C-d`. */
  async press(...keys) {
    await this.#tmux("send-keys", "-t", this.pane, ...keys);
  }

  /** Fills in a form as a person does, who looks at the screen after each step. A step is its keys and what they show. */
  async walk(...steps) {
    for (const [keys, shown] of steps) {
      await this.press(...keys.split(" "));
      await this.sees(shown);
    }
  }

  /** Hands the open roll to its player. */
  handOver() {
    return this.walk(["C-t", "Waiting for a player's roll"]);
  }

  /** Types a command after `:`. The caller waits for its effect. */
  async command(line) {
    await this.press("-l", `:${line}\r`);
  }

  /** Accepts the request under To do, once it shows `words`. */
  async accept(words) {
    await this.sees(words);
    await this.sees("Ctrl+D");
    await this.press("C-d");
  }

  screen() {
    return this.#tmux("capture-pane", "-p", "-t", this.pane);
  }

  /** The title of the terminal's window, which an escape sequence could change. */
  title() {
    return this.#tmux("display", "-pt", this.pane, "#{pane_title}");
  }

  sees(wanted) {
    return until(async () => expectIn(await this.screen(), wanted, "The dashboard"));
  }

  lacks(words) {
    return until(async () => {
      const screen = await this.screen();
      if (screen.includes(words)) throw new Error(`The dashboard still shows ${words}:\n${screen}`);
    });
  }

  async links() {
    return JSON.parse(await this.#program("links", this.slot, "--json"));
  }

  /** The campaign as it is saved. */
  async state() {
    return JSON.parse(await this.#program("show", this.slot, "--json"));
  }

  log(...flags) {
    return this.#program("log", this.slot, ...flags);
  }

  #program(...words) {
    return this.#run(PROGRAM, words);
  }

  #tmux(...words) {
    return this.#run("tmux", ["-u", "-f", "/dev/null", "-S", join(this.folder, "tmux"), ...words]);
  }

  /** Nothing of the user's own saves, settings or terminal is read. */
  async #run(program, words) {
    const env = {
      PATH: process.env.PATH,
      HOME: this.folder,
      LANG: "C.UTF-8",
      SENESCHAL_SAVES: join(this.folder, "saves"),
      SENESCHAL_CONFIG: join(this.folder, "config.ron"),
    };
    return (await promisify(execFile)(program, words, { env, cwd: this.folder })).stdout;
  }
}
