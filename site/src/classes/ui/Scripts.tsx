/** One whole script, where its pairs are split, merged and put under the right questions. */

import { ArrowUpToLine, Scissors } from "lucide-preact";
import { useEffect, useState } from "preact/hooks";
import type { Box, Pair } from "../../python/types.generated";
import { Button } from "../../ui/controls";
import { Flags } from "../../ui/Flags";
import { around } from "../../ui/geometry";
import type { OpenClass } from "../open-class";
import type { Row } from "../rows";
import { WholePage } from "./PageDialog";
import { CropInk, Field, Warning } from "./parts";
import { goTo, place, type StepProps, titleOf } from "./place";

/** Paper kept above and below a pair, in fractions of the page. */
const MARGIN = 0.01;

export function Scripts({ open }: StepProps) {
  const { rows } = open.shown.value;
  const row = rows.find(({ id }) => id === place.value.at) ?? rows[0];
  useEffect(() => row && open.prepare(row.id), [row?.id, row?.finished]);
  if (!row) return <p class="empty">There are no scripts yet.</p>;
  const { pairs, other } = row.script;
  const loose = other.flatMap(({ page, line, text }) =>
    line === null ? [] : { page, line, text },
  );
  return (
    <>
      <div class="view-bar">
        <select
          aria-label="Script"
          value={row.id}
          onChange={(event) => goTo("scripts", event.currentTarget.value)}
        >
          {rows.map((each) => (
            <option key={each.id} value={each.id}>
              {titleOf(each)}
              {each.finished && each.script.warnings.length > 0 && " (to check)"}
            </option>
          ))}
        </select>
        <p>Put an answer under the right question, join it to the one before, or split it.</p>
      </div>
      <div class="one-script" key={row.id}>
        <div class="stack">
          {row.script.warnings.map((warning) => (
            <Warning key={warning} text={warning} />
          ))}
          {pairs.length === 0 && (
            <p class="empty">{row.finished ? "No answers were found." : "Not read yet."}</p>
          )}
          {pairs.map((pair, index) => (
            <PairEditor key={keyOf(pair, index)} open={open} row={row} pair={pair} index={index} />
          ))}
          {loose.length > 0 && (
            <section class="card" aria-label="In no answer">
              <Splitter open={open} row={row} lines={loose} label="Lines that are in no answer" />
            </section>
          )}
        </div>
        <section class="stack" aria-label="Pages">
          {row.pages.map((page, index) => (
            <WholePage key={page.id} page={page} label={`Page ${index + 1}`} />
          ))}
        </section>
      </div>
    </>
  );
}

function PairEditor(props: { open: OpenClass; row: Row; pair: Pair; index: number }) {
  const { open, row, pair, index } = props;
  const title = `answer ${index + 1}`;
  const parts = (["question", "answer"] as const).filter((part) =>
    pair.regions.some((region) => region.part === part),
  );
  const later = pair.regions.slice(1).map(({ page, line }) => {
    const pieces = row.pages[page]?.reading.value?.lines[line]?.pieces ?? [];
    const words = pieces.flatMap((piece) => piece.words.map((word) => word.text));
    return { page, line, text: words.join(" ") };
  });
  return (
    <article class="card pair-editor" aria-label={`Answer ${index + 1}`}>
      <header>
        <select
          aria-label={`Question of ${title}`}
          value={pair.paper_number ?? ""}
          disabled={pair.regions.length === 0}
          onChange={(event) => open.act("place_pair", row.id, index, event.currentTarget.value)}
        >
          <option value="">Under no question</option>
          {open.shown.value.classroom.paper.map(({ number }) => (
            <option key={number} value={number}>
              Question {number}
            </option>
          ))}
        </select>
        <Flags flags={pair.flags} />
        {index > 0 && (
          <Button
            kind="quiet"
            icon={ArrowUpToLine}
            onClick={() => open.act("merge_pair", row.id, index)}
          >
            Join to the one before
          </Button>
        )}
      </header>
      {cropsOf(pair).map((crop) => (
        <CropInk key={crop.page} row={row} crop={crop} label={`Ink of ${title}`} />
      ))}
      {parts.map((part) => (
        <div key={part} class={`part ${part}`}>
          <Field
            multiline
            class="written"
            label={part === "answer" ? `Text of ${title}` : `Question as written in ${title}`}
            value={pair[part]}
            onCommit={(text) => open.attempt("retype_pair", row.id, index, part, text)}
          />
        </div>
      ))}
      {later.length > 0 && (
        <Splitter open={open} row={row} lines={later} label={`Split ${title} at`} />
      )}
    </article>
  );
}

interface SplitterProps {
  open: OpenClass;
  row: Row;
  lines: readonly { page: number; line: number; text: string }[];
  label: string;
}

function Splitter({ open, row, lines, label }: SplitterProps) {
  const [picked, pick] = useState("");
  const chosen = lines.find(({ page, line }) => `${page} ${line}` === picked);
  return (
    <div class="entry splitter">
      <select
        aria-label={label}
        value={chosen ? picked : ""}
        onChange={(event) => pick(event.currentTarget.value)}
      >
        <option value="">{label}…</option>
        {lines.map(({ page, line, text }) => (
          <option key={`${page} ${line}`} value={`${page} ${line}`}>
            {text}
          </option>
        ))}
      </select>
      {chosen && (
        <Button
          icon={Scissors}
          onClick={() => open.act("split_pair", row.id, chosen.page, chosen.line)}
        >
          Start an answer here
        </Button>
      )}
    </div>
  );
}

function keyOf({ regions: [first] }: Pair, index: number): string {
  return first ? `${first.page} ${first.line} ${first.start}` : String(index);
}

function cropsOf({ regions, figures }: Pair) {
  const places = [...regions, ...figures];
  return [...new Set(places.map(({ page }) => page))].map((page) => {
    const [, top, , bottom] = around(places.filter((at) => at.page === page).map(({ box }) => box));
    return { page, box: [0, top - MARGIN, 1, bottom + MARGIN] as Box };
  });
}
