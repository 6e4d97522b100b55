/** Where the teacher is. It is kept in the address, so a reload and the Back button both work. */

import { signal } from "@preact/signals";
import type { OpenClass } from "../open-class";
import type { Row } from "../rows";
import type { ClassWork } from "../work";

export const STEPS = {
  pile: "Pile",
  names: "Names",
  paper: "Paper",
  mark: "Mark",
  scripts: "Scripts",
  export: "Export",
};

export type Step = keyof typeof STEPS;

export interface StepProps {
  open: OpenClass;
  work: ClassWork;
}

const HIDE_NAMES = "inkpair-hide-names";

export const place = signal(placeInAddress());
export const namesHidden = signal(sessionStorage.getItem(HIDE_NAMES) === "true");

addEventListener("hashchange", () => {
  place.value = placeInAddress();
});
namesHidden.subscribe((hidden) =>
  hidden ? sessionStorage.setItem(HIDE_NAMES, "true") : sessionStorage.removeItem(HIDE_NAMES),
);

/** `at` is a question's number when marking, and a script's id among the scripts. */
export function linkTo(step: Step, at?: string): string {
  return `#${new URLSearchParams(at === undefined ? { step } : { step, at })}`;
}

export function goTo(step: Step, at?: string): void {
  location.hash = linkTo(step, at);
  place.value = placeInAddress();
}

export function numberOf({ place }: Row): string {
  return `Script ${place + 1}`;
}

export function titleOf(row: Row): string {
  return (!namesHidden.value && row.match.name) || numberOf(row);
}

function placeInAddress(): { step?: Step; at?: string } {
  const found = new URLSearchParams(location.hash.slice(1));
  const step = (Object.keys(STEPS) as Step[]).find((each) => each === found.get("step"));
  return { step, at: found.get("at") ?? undefined };
}
