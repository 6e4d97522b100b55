import { signal } from "@preact/signals";
import { Download, SpellCheck } from "lucide-preact";
import { useRef } from "preact/hooks";
import { count } from "../../common/wording";
import type { Pair } from "../../python/types.generated";
import { download } from "../../state/exports";
import type { Reviewed } from "../../state/review";
import { selectedWord } from "../../state/selection";
import { status } from "../../state/status";
import { isDoubtful } from "../../state/words";
import { corrections } from "../../state/work";
import { Button } from "../controls";
import { Leftovers } from "./Leftovers";
import { PairCard } from "./PairCard";
import { WordEditor } from "./WordEditor";
import { goToDoubt, shownWords } from "./Words";

const doubtfulFirst = signal(true);

export function PairsView({ review }: { review: Reviewed }) {
  const { pairs } = review.script;
  const first = useDoubtful(review);
  const groups = doubtfulFirst.value
    ? [
        {
          title: "Check these first",
          pairs: pairs.filter((pair) => first.has(keyOf(review, pair))),
        },
        { title: "The rest", pairs: pairs.filter((pair) => !first.has(keyOf(review, pair))) },
      ].filter((group) => group.pairs.length > 0)
    : [{ title: "", pairs }];
  return (
    <>
      <PairsBar review={review} />
      {pairs.length === 0 && (
        <p class="empty">
          {status.value.state === "finished"
            ? "No pairs were found. Under Pages, you can mark where each one starts."
            : "The pairs will appear here once the writing has been read."}
        </p>
      )}
      {groups.map((group) => (
        <section key={group.title} class="pair-group">
          {groups.length > 1 && <h2>{group.title}</h2>}
          {group.pairs.map((pair) => (
            <PairCard key={keyOf(review, pair)} pair={pair} review={review} />
          ))}
        </section>
      ))}
      <Leftovers review={review} />
      <WordEditor corrections={corrections} />
    </>
  );
}

function PairsBar({ review }: { review: Reviewed }) {
  const { pairs } = review.script;
  const words = pairs.flatMap((pair) =>
    pair.regions.flatMap((region) => shownWords(review, region)),
  );
  const doubts = words.filter(({ word }) => isDoubtful(word)).length;
  const toggle = () => {
    doubtfulFirst.value = !doubtfulFirst.value;
  };
  return (
    <div class="view-bar">
      {doubts > 0 && (
        <Button icon={SpellCheck} onClick={() => goToDoubt(1)}>
          Check {count(doubts, "word")}
        </Button>
      )}
      {pairs.some(needsCheck) && (
        <label class="switch">
          <input type="checkbox" checked={doubtfulFirst.value} onChange={toggle} />
          Doubtful pairs first
        </label>
      )}
      <span class="downloads">
        <Button kind="quiet" icon={Download} onClick={() => download("csv")}>
          Spreadsheet
        </Button>
        <Button kind="quiet" icon={Download} onClick={() => download("pairs")}>
          Text
        </Button>
      </span>
    </div>
  );
}

function needsCheck({ flags }: Pair): boolean {
  return flags.includes("doubtful") || flags.includes("unclear-choice");
}

/** Held still while words are being corrected, so that no pair moves from under the teacher. */
function useDoubtful(review: Reviewed): ReadonlySet<string> {
  const keys = useRef(new Set<string>());
  if (!selectedWord.peek()) {
    const doubtful = review.script.pairs.filter(needsCheck);
    keys.current = new Set(doubtful.map((pair) => keyOf(review, pair)));
  }
  return keys.current;
}

/** A pair is known by where it starts. */
function keyOf(review: Reviewed, { regions: [start], figures: [figure] }: Pair): string {
  const page = review.read[(start ?? figure)?.page ?? 0]?.page.id;
  return start ? `${page} ${start.line} ${start.start}` : `${page} ${figure?.box}`;
}
