/** Editing a blank's regions and carrying corrections, which need no browser. */

import { expect, test } from "@playwright/test";
import { between, HANDLES, pulled } from "../../site/src/forms/boxes";
import { plainField } from "../../site/src/forms/fields";
import { Layout } from "../../site/src/forms/layout";
import type { Box, Field, Line, Page } from "../../site/src/python/types.generated";
import { placeCarried } from "../../site/src/state/carry";

const SHEET = { width: 1000, height: 1400, picture: "", lines: [] };
const FIRST = { page: 0, field: 0 };

const describe = async (_: unknown, box: Box) => ({ ...plainField(box), question: "Guessed" });
const layoutOf = (...fields: Field[]) => new Layout({ pages: [{ ...SHEET, fields }] }, describe);
const fieldsOf = (layout: Layout) => layout.pages[0]?.fields ?? [];

test("no pull takes a box off its page, or turns it inside out", () => {
  for (const grip of [...HANDLES, "middle"] as const) {
    for (const far of [-5000, 5000]) {
      const [left, top, right, bottom] = pulled([100, 100, 300, 200], grip, [far, -far], SHEET);
      expect(Math.min(left, top, SHEET.width - right, SHEET.height - bottom)).not.toBeLessThan(0);
      expect(Math.min(right - left, bottom - top)).toBeGreaterThanOrEqual(10);
    }
  }
  expect(between([300, 200], [-50, 100], SHEET)).toEqual([0, 100, 300, 200]);
  expect(between([300, 200], [303, 260], SHEET)).toBeUndefined();
});

test("a drawn region takes its place in reading order, and is named in the same step", async () => {
  const layout = layoutOf(plainField([100, 105, 300, 150]), plainField([100, 300, 300, 350]));
  await layout.draw(0, [400, 100, 600, 150]);
  expect(fieldsOf(layout).map(({ question }) => question)).toEqual(["", "Guessed", ""]);
  layout.history.undo();
  expect([fieldsOf(layout).length, layout.history.canUndo]).toEqual([2, false]);
});

test("a guessed name never overwrites the teacher's", async () => {
  const layout = layoutOf();
  const drawing = layout.draw(0, [100, 100, 300, 150]);
  layout.change(FIRST, { ...(fieldsOf(layout)[0] as Field), question: "Mine" });
  await drawing;
  expect(fieldsOf(layout)).toMatchObject([{ question: "Mine" }]);
});

test("a choice takes a box drawn in it for an option, and keeps its options inside", async () => {
  const layout = layoutOf({ ...plainField([100, 100, 500, 150]), kind: "choice" });
  const choice = () => fieldsOf(layout)[0] as Field;
  layout.select(FIRST);
  await layout.draw(0, [400, 90, 480, 140]);
  layout.pull(FIRST, choice(), "middle", [10, 0], "move");
  layout.pull(FIRST, choice(), "e", [-300, 0], "resize");
  expect(fieldsOf(layout)).toMatchObject([
    { box: [110, 90, 490, 150], options: [{ text: "A", box: [410, 90, 490, 140] }] },
  ]);
});

function lineOf(box: Box, ...cuts: number[]): Line {
  const edges = [box[0], ...cuts, box[2]];
  const pieces = edges.slice(1).map((right, index) => {
    const points = [edges[index], right].map((x) => [x, box[1]]);
    return { track: { points } };
  });
  return { box, pieces } as unknown as Line;
}

test("a correction follows its ink into a new reading, or is handed back", () => {
  const word = { text: "sun", piece: 0, start: 0.5, stop: 1, confidence: 1, suggestions: [] };
  const change = { words: [{ ...word, struck: false }] };
  const kept = { change, line: lineOf([0, 0, 400, 40]), turns: 0 };
  const lost = { change, line: lineOf([0, 100, 400, 140]), turns: 0 };
  const lines = [lineOf([0, 100, 100, 140]), lineOf([0, 2, 400, 42], 200)];
  const reading = { lines, turns: 0 } as unknown as Page;

  const { placed, unplaced } = placeCarried([kept, lost], reading);
  expect([...placed]).toMatchObject([[1, { words: [{ piece: 1, start: 0, stop: 1 }] }]]);
  expect(unplaced).toEqual([lost]);
  expect(placeCarried([kept], { ...reading, turns: 2 }).unplaced).toEqual([kept]);
});
