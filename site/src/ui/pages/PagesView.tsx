import { useLayoutEffect, useRef } from "preact/hooks";
import { type Line, type Page, TAGS, type Tag } from "../../python/types.generated";
import { downloadCorrections } from "../../state/exports";
import type { ReadPage, Reviewed } from "../../state/review";
import { isSameLine, selectedLine, soughtPage } from "../../state/selection";
import { placedWords, textOf } from "../../state/words";
import { changeLine, type LineRef } from "../../state/work";
import { CorrectionsExport } from "../CorrectionsExport";
import { Faults } from "../Flags";
import { pathOf, placeOf } from "../geometry";
import { Ink, Outline } from "../Ink";
import { straysOn } from "../strays";
import { LinePanel } from "./LinePanel";
import { Training } from "./Training";
import { TAG_LOOKS } from "./tags";

const STEPS: Record<string, number> = { ArrowDown: 1, ArrowUp: -1 };

export function PagesView({ review }: { review: Reviewed }) {
  return (
    <div class="pages-view">
      <div class="pages">
        {review.read.map((read, index) => (
          <TaggedPage key={read.page.id} read={read} tags={review.tags[index] ?? []} />
        ))}
        <Training />
        <CorrectionsExport onDownload={downloadCorrections} />
      </div>
      <LinePanel review={review} />
    </div>
  );
}

function TaggedPage({ read, tags }: { read: ReadPage; tags: readonly Tag[] }) {
  const { page, reading } = read;
  const figure = useRef<HTMLElement>(null);
  const sought = soughtPage.value === page;
  useLayoutEffect(() => {
    if (!sought) return;
    figure.current?.scrollIntoView({ block: "start" });
    soughtPage.value = undefined;
  }, [sought]);
  const lines = reading.lines.map((line, index) => ({ line, index, tag: tags[index] ?? "O" }));
  const strays = straysOn(reading);
  return (
    <figure ref={figure} class={page.isEmpty ? "tagged-page bare" : "tagged-page"}>
      <figcaption>
        {page.name}
        {page.isEmpty && <span class="flag">Nothing written</span>}
        <Faults page={page} />
      </figcaption>
      <div class="paper">
        <Ink read={read} box={[0, 0, reading.width, reading.height]} label={page.name}>
          {reading.figures.map(({ box }) => (
            <Outline key={String(box)} box={box} kind="drawing" />
          ))}
          {strays.map((box) => (
            <Outline key={String(box)} box={box} kind="stray" />
          ))}
          {lines.map(({ line, index, tag }) => (
            <Highlight key={index} line={line} tag={tag} />
          ))}
        </Ink>
        {lines.map(({ line, index, tag }) => (
          <LineButton key={index} at={{ page, line: index }} line={line} tag={tag} on={reading} />
        ))}
      </div>
    </figure>
  );
}

/** As a highlighter pen would, it follows the line's slant and curve. */
function Highlight({ line, tag }: { line: Line; tag: Tag }) {
  return (
    <g class={`highlight ${TAG_LOOKS[tag].kind}`}>
      {line.pieces.map(({ track }) => (
        <path key={String(track.points[0])} d={pathOf(track)} stroke-width={track.height * 0.8} />
      ))}
    </g>
  );
}

function LineButton({ at, line, tag, on }: { at: LineRef; line: Line; tag: Tag; on: Page }) {
  const button = useRef<HTMLButtonElement>(null);
  const selected = isSameLine(selectedLine.value, at);
  useLayoutEffect(() => {
    if (selected && document.activeElement !== button.current) button.current?.focus();
  }, [selected]);
  const select = () => {
    if (!selected) selectedLine.value = at;
  };
  const { name, badge, kind } = TAG_LOOKS[tag];
  return (
    <button
      ref={button}
      type="button"
      class={`line-button ${kind}`}
      style={placeOf(line.box, on)}
      aria-label={`${name}: ${textOf(placedWords(line))}`}
      aria-current={selected}
      data-badge={badge || undefined}
      tabIndex={selected || at.line === 0 ? 0 : -1}
      onFocus={select}
      onClick={select}
      onKeyDown={(event) => onLineKey(event, at)}
    />
  );
}

function onLineKey(event: KeyboardEvent, at: LineRef): void {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  const tag = TAGS[Number(event.key) - 1];
  const step = STEPS[event.key];
  if (tag) {
    changeLine(at, { tag });
  } else if (step) {
    const buttons = [...document.querySelectorAll<HTMLElement>(".line-button")];
    buttons[buttons.indexOf(event.currentTarget as HTMLElement) + step]?.focus();
  } else if (event.key === "Enter") {
    document.getElementById("line-text")?.focus();
  } else return;
  event.preventDefault();
}
