// Waiting for a condition. No test waits for a length of time.
import { setTimeout as pause } from "node:timers/promises";

/** Milliseconds after which a condition has failed. It is long, since the machine may be busy. */
export const PATIENCE = Number(process.env.PATIENCE ?? 60_000);

/** Repeats `check` until it stops throwing, and gives its result. When patience runs out, its last error stands. */
export async function until(check) {
  const end = Date.now() + PATIENCE;
  for (;;) {
    try {
      return await check();
    } catch (error) {
      if (Date.now() > end) throw error;
    }
    await pause(30);
  }
}

/** Throws unless `text` has `wanted`, which is a string or a pattern. */
export function expectIn(text, wanted, where) {
  const isThere = typeof wanted === "string" ? text.includes(wanted) : wanted.test(text);
  if (!isThere) throw new Error(`${where} does not show ${wanted}:\n${text}`);
}
