/** Short marks for what needs the teacher's eye. A script's warnings say what to do about each. */

import type { Fault, Flag } from "../python/types.generated";
import type { ScriptPage } from "../state/page";

const FLAGS: Record<Flag, string> = {
  doubtful: "Worth a check",
  unanswered: "No answer found",
  "continues-missing-page": "Continues a page that is not here",
  "number-guessed": "Number guessed",
  unread: "Could not be read",
  "unclear-choice": "Unclear choice",
};

const FAULTS: Record<Fault, string> = {
  blurred: "Blurred",
  dark: "Too dark",
  "cut-off": "Cut off",
  "other-sheet": "Another sheet",
  misaligned: "Not lined up",
  "stray-ink": "Ink outside regions",
};

export function Flags({ flags }: { flags: readonly Flag[] }) {
  return flags.map((flag) => (
    <span key={flag} class={`flag ${flag}`}>
      {FLAGS[flag]}
    </span>
  ));
}

export function Faults({ page }: { page: ScriptPage }) {
  return page.reading.value?.faults.map((fault) => (
    <span key={fault} class="flag fault">
      {FAULTS[fault]}
    </span>
  ));
}

/** Whether a warning of this kind is put right by a better scan. */
export function needsRescan(kind: string): boolean {
  return kind === "illegible" || (kind in FAULTS && kind !== "stray-ink");
}
