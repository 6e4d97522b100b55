import { useComputed } from "@preact/signals";
import { sureness } from "../../common/wording";
import type { Box, Page, Pair, Region } from "../../python/types.generated";
import type { ReadPage, Reviewed } from "../../state/review";
import { selectedWord, showLine, showPage } from "../../state/selection";
import { corrections } from "../../state/work";
import { Flags } from "../Flags";
import { around } from "../geometry";
import { Ink, Outline } from "../Ink";
import { locate } from "./locate";
import { Words } from "./Words";

/** Paper kept around the ink, in page widths. */
const MARGIN = 0.012;
/** A short answer is shown on at least this much paper, in heights of its lines, not blown up. */
const NARROWEST = 18;

export function PairCard({ pair, review }: { pair: Pair; review: Reviewed }) {
  const title = pair.number ? `Question ${pair.number}` : "No number";
  const part = (name: Region["part"]) => pair.regions.filter((region) => region.part === name);
  const onPages = new Set([...pair.regions, ...pair.figures].map((place) => place.page));
  return (
    <article class="pair" aria-label={title}>
      <header>
        <h3>{title}</h3>
        <Flags flags={pair.flags} />
        {!pair.flags.includes("unclear-choice") && (
          <span class="sureness">{sureness(pair.confidence)}</span>
        )}
      </header>
      <div class="pair-ink">
        {review.read.map(
          (read, index) =>
            onPages.has(index) && (
              <PairInk key={read.page.id} pair={pair} read={read} index={index} />
            ),
        )}
      </div>
      <div class="pair-text">
        {pair.question && (
          <div class="part question">
            <h4>Question</h4>
            <Words regions={part("question")} review={review} />
          </div>
        )}
        <div class="part answer">
          <h4>Answer</h4>
          <Words regions={part("answer")} review={review} />
          {pair.figures.map(({ picture, text, box }) => (
            <img key={String(box)} class="figure" src={picture} alt={`A drawing. ${text}`} />
          ))}
        </div>
      </div>
    </article>
  );
}

function cropOf(pair: Pair, { width, height, lines }: Page, index: number): Box {
  const regions = pair.regions.filter((region) => region.page === index);
  const figures = pair.figures.filter((figure) => figure.page === index);
  const [left, top, right, bottom] = around([...regions, ...figures].map((place) => place.box));
  const lineHeight = lines[regions[0]?.line ?? -1]?.pieces[0]?.track.height ?? width;
  const narrowest = Math.min(NARROWEST * lineHeight, width);
  const margin = MARGIN * width;
  const start = Math.min(left * width - margin, width - narrowest);
  const stop = Math.max(right * width + margin, start + narrowest);
  if (!pair.flags.includes("unanswered"))
    return [start, top * height - margin, stop, bottom * height + margin];
  // Show the room left for an answer: a ruled drawing there can pass for the paper's own lines.
  const below = lines.map(({ box }) => box[1]).filter((y) => y > bottom * height);
  return [0, top * height - margin, width, Math.min(height, ...below)];
}

function PairInk({ pair, read, index }: { pair: Pair; read: ReadPage; index: number }) {
  const { page, reading } = read;
  const box = cropOf(pair, reading, index);
  const line = pair.regions.find((region) => region.page === index)?.line;
  const selected = useComputed(() => {
    const word = selectedWord.value;
    return word?.page === page ? locate(word, corrections)?.box : undefined;
  });
  return (
    <button
      type="button"
      tabIndex={-1}
      title="Show on the page"
      onClick={() => (line === undefined ? showPage(page) : showLine({ page, line }))}
    >
      <Ink read={read} box={box} label={`The ink on ${page.name}`}>
        {selected.value && <Outline box={selected.value} kind="selected" />}
      </Ink>
    </button>
  );
}
