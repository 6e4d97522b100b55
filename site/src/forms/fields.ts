/** Changes to one region, which keep it and its options together. */

import type { Box, Field, Option } from "../python/types.generated";
import { around } from "../ui/geometry";
import { type Grip, holdsCentre, type Point, pulled, type Size, shifted } from "./boxes";

export const KINDS: Record<Field["kind"], string> = {
  text: "Text",
  number: "A number",
  date: "A date",
  list: "One of a list",
  choice: "A marked option",
};

export const ROLES: Record<Field["role"], string> = {
  answer: "The answer to a question",
  more: "More of the answer before it",
  detail: "A detail, such as a name",
};

export function plainField(box: Box): Field {
  return {
    box,
    number: "",
    question: "",
    kind: "text",
    role: "answer",
    cells: 0,
    options: [],
    values: [],
    several: false,
    label: null,
  };
}

export function nameOf({ number, question, role }: Field): string {
  if (role === "more") return "More of the answer before";
  return `${number} ${question}`.trim() || "Not named";
}

/** A region keeps its options while it is of another type, so that going back restores them. */
export function optionsOf({ kind, options }: Field): readonly Option[] {
  return kind === "choice" ? options : [];
}

export function withOption(field: Field, index: number, option: Option): Field {
  const options = field.options.toSpliced(index, 1, option);
  return { ...field, options, box: around([field.box, option.box]) };
}

export function pullField(field: Field, grip: Grip, by: Point, page: Size): Field {
  const box = pulled(field.box, grip, by, page);
  if (grip !== "middle") {
    return { ...field, box: around([box, ...optionsOf(field).map((option) => option.box)]) };
  }
  const step = stepBetween(field.box, box);
  return { ...field, box, options: field.options.map((option) => shiftOption(option, step)) };
}

/** Its target is a printed box or bubble, which stays where it is and may be left behind. */
export function pullOption(option: Option, grip: Grip, by: Point, page: Size): Option {
  const box = pulled(option.box, grip, by, page);
  const { target } = option;
  return { ...option, box, target: target && holdsCentre(box, target) ? target : null };
}

/** Without the stray spaces and empty lines that typing leaves. */
export function tidied(field: Field): Field {
  const values = field.values.map((value) => value.trim()).filter(Boolean);
  return {
    ...field,
    number: field.number.trim(),
    question: field.question.trim(),
    values: [...new Set(values)],
    options: field.options.map((option, index) => ({
      ...option,
      text: option.text.trim() || optionLetter(index),
    })),
  };
}

export function optionLetter(index: number): string {
  return index < 26 ? String.fromCharCode("A".charCodeAt(0) + index) : String(index + 1);
}

function shiftOption({ text, box, target }: Option, step: Point): Option {
  return { text, box: shifted(box, step), target: target && shifted(target, step) };
}

function stepBetween(from: Box, to: Box): Point {
  return [to[0] - from[0], to[1] - from[1]];
}
