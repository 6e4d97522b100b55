import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { CommandError } from "../../scripts/lib/shell.js";

/** @typedef {{name: string, kind: string, pages: string[], text: string}} Case */

const KINDS = { Handwritten: ["handwritten", "answers-only"], Typed: ["typed"] };

/** @typedef {Record<keyof typeof KINDS, Case[]>} Groups */

/**
 * @param {string} folder Holds a folder for each case, with its truth.json.
 * @returns {Case[]}
 */
export function listCases(folder) {
  const names = existsSync(folder) ? readdirSync(folder).sort() : [];
  const cases = names
    .filter((name) => existsSync(join(folder, name, "truth.json")))
    .map((name) => {
      const truth = JSON.parse(readFileSync(join(folder, name, "truth.json"), "utf8"));
      const pages = truth.pages.map((/** @type {string} */ page) => join(folder, name, page));
      const text = [textOfPairs(truth.pairs), truth.other, truth.figure_text].flat().join(" ");
      return { name, kind: truth.kind, pages, text };
    });
  if (cases.length === 0) throw new CommandError(`${folder} has no CASE/truth.json in it.`);
  return cases;
}

/** @param {readonly {question: string, answer: string}[]} pairs */
const textOfPairs = (pairs) =>
  pairs.flatMap(({ question, answer }) => [question, answer]).join(" ");

/** @param {string} json What Inkpair gives for some pages. */
export function textOfResult(json) {
  /** @type {{scripts: import("../../site/src/python/types.generated").Script[]}} */
  const { scripts } = JSON.parse(json);
  const texts = scripts.flatMap(({ pairs, other }) => [
    textOfPairs(pairs),
    ...[...other, ...pairs.flatMap(({ figures }) => figures)].map(({ text }) => text),
  ]);
  return texts.join(" ");
}

/** @type {(folder: string, count: number) => Groups} */
export function groupCases(folder, count) {
  const pick = (/** @type {string[]} */ kinds) => pickCases(listCases(folder), kinds, count);
  return { Handwritten: pick(KINDS.Handwritten), Typed: pick(KINDS.Typed) };
}

/**
 * Whole cases of the given kinds, spread over the folder, until they have `count` pages.
 * Where there are too few, they repeat.
 * @param {Case[]} cases
 * @param {string[]} kinds
 * @param {number} count
 */
function pickCases(cases, kinds, count) {
  const left = cases.filter(({ kind }) => kinds.includes(kind));
  const step = Math.max(1, Math.floor(left.flatMap(({ pages }) => pages).length / count));
  /** @type {Case[]} */
  const picked = [];
  while (left.length > 0 && picked.flatMap(({ pages }) => pages).length < count) {
    picked.push(/** @type {Case} */ (left[(picked.length * step) % left.length]));
  }
  return picked;
}

/**
 * The share of words that are missed, wrong or added, in any order: 1 less their F1.
 * @param {string} text
 * @param {Case[]} cases
 */
export function wordError(text, cases) {
  const wordsOf = (/** @type {string} */ all) => all.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];
  const [read, truth] = [wordsOf(text), wordsOf(cases.map((each) => each.text).join(" "))];
  /** @type {Map<string, number>} */
  const spare = new Map();
  for (const word of truth) spare.set(word, (spare.get(word) ?? 0) + 1);
  const right = read.filter((word) => {
    const count = spare.get(word) ?? 0;
    spare.set(word, count - 1);
    return count > 0;
  });
  return 1 - (2 * right.length) / (read.length + truth.length);
}
