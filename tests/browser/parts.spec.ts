/** The page's logic that needs no browser, with fakes for the workers. */

import { expect, test } from "@playwright/test";
import { Pool } from "../../site/src/common/pool";
import { withFailover } from "../../site/src/engines/failover";
import type { Call, Runner } from "../../site/src/engines/runner";
import { Session } from "../../site/src/engines/session";
import { isWhole } from "../../site/src/files/image";
import { History } from "../../site/src/state/history";
import { type PlacedWord, wordsWithin } from "../../site/src/state/words";

const NEVER = new AbortController().signal;
const call = (model: string): Call => ({ model, inputs: {}, fetch: [] });

/** Logs each model that it runs. It keeps tensors after any but "plain", and fails on `failsAt`. */
function fakeRunners(log: string[], failsAt?: string) {
  const runner: Runner = {
    async run({ model }) {
      if (model === failsAt) throw new Error("device lost");
      log.push(model);
      return { outputs: [], keeps: model !== "plain" };
    },
    forget: () => void log.push("forget"),
  };
  return new Pool(1, async () => runner);
}

test("a pool lends in order, and skips whoever has given up waiting", async () => {
  const pool = new Pool(1, async () => "worker");
  const impatient = new AbortController();
  const order: string[] = [];
  const first = await pool.take(NEVER);
  const waits = [NEVER, impatient.signal, NEVER].map((signal, index) =>
    pool
      .use(signal, async () => order.push(`ran ${index}`))
      .catch(() => order.push(`left ${index}`)),
  );
  impatient.abort();
  await waits[1];
  first.release();
  await Promise.all(waits);
  expect(order).toEqual(["left 1", "ran 0", "ran 2"]);
});

test("a pool tries again to make a member that failed to start", async () => {
  let tries = 0;
  const pool = new Pool(1, () =>
    ++tries < 2 ? Promise.reject(new Error("offline")) : Promise.resolve(tries),
  );
  await expect(pool.take(NEVER)).rejects.toThrow("offline");
  expect((await pool.take(NEVER)).member).toBe(2);
});

test("a session holds its worker only while the worker holds its tensors", async () => {
  const log: string[] = [];
  const runners = fakeRunners(log);
  const [plain, keeper, later] = [0, 1, 2].map(() => new Session(runners, NEVER));
  await plain?.run(call("plain"));
  await keeper?.run(call("encode"));
  const waiting = later?.run(call("plain"));
  await keeper?.run(call("decode"));
  await keeper?.close();
  await waiting;
  expect(log).toEqual(["plain", "encode", "decode", "forget", "plain"]);
});

test("a session whose GPU is lost half way is replayed on the other back end", async () => {
  const [gpu, wasm, failures]: [string[], string[], unknown[]] = [[], [], []];
  const runners = withFailover(fakeRunners(gpu, "step 2"), fakeRunners(wasm), (error) =>
    failures.push(error),
  );
  const session = new Session(runners, NEVER);
  for (const model of ["encode", "step 1", "step 2", "step 3"]) await session.run(call(model));
  await session.close();
  await new Session(runners, NEVER).run(call("next line"));
  expect(gpu).toEqual(["encode", "step 1"]);
  expect(wasm).toEqual(["encode", "step 1", "step 2", "step 3", "forget", "next line"]);
  expect(failures).toHaveLength(1);
});

test("a change after an undo replaces what was undone", () => {
  const history = new History("");
  for (const letter of "ab") history.change((text) => text + letter);
  history.undo();
  history.change((text) => `${text}c`);
  expect([history.present.value, history.canRedo]).toEqual(["ac", false]);
  for (const _ of "123") history.undo();
  history.redo();
  expect(history.present.value).toBe("a");
});

test("a pair's words leave out its marker, keep struck words, and count code points", () => {
  const words = ["𝑄1.Why", "not", "so?", "[2]"].map((text) => ({ text, struck: text === "not" }));
  const shown = wordsWithin(words as PlacedWord[], 3, 10);
  expect(shown.map(({ text }) => text)).toEqual(["Why", "not", "so?"]);
});

test("a JPEG is whole by its own end marker, not its thumbnail's, whatever follows", () => {
  const thumbnail = [0xff, 0xe1, 0, 6, 0xff, 0xd8, 0xff, 0xd9];
  const body = [0xff, 0xd8, ...thumbnail, 0xff, 0xda, 0, 2, 7, 0xff, 0, 0xff, 0xd0, 7];
  expect(isWhole(new Uint8Array(body), "JPEG")).toBe(false);
  expect(isWhole(new Uint8Array([...body, 0xff, 0xd9, 1, 2, 3]), "JPEG")).toBe(true);
});
