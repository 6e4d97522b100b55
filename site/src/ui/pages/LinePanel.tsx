import { X } from "lucide-preact";
import { useState } from "preact/hooks";
import { sureness } from "../../common/wording";
import { type Line, TAGS, type Tag } from "../../python/types.generated";
import { explain, type Reviewed } from "../../state/review";
import { selectedLine } from "../../state/selection";
import { placedWords, retyped, textOf } from "../../state/words";
import { changeLine, changeOf, type LineRef } from "../../state/work";
import { Button, IconButton } from "../controls";
import { languageOf } from "../language";
import { useAnswer } from "../use-answer";
import { TAG_LOOKS } from "./tags";

export function LinePanel({ review }: { review: Reviewed }) {
  const at = selectedLine.value;
  const index = review.read.findIndex(({ page }) => page === at?.page);
  const line = at && review.read[index]?.reading.lines[at.line];
  const tag = at && review.tags[index]?.[at.line];
  if (!at || !line || !tag) {
    return (
      <aside class="line-panel idle" aria-label="Key to the colours">
        <p>Choose a line to see why it has its colour, or to change it.</p>
        <TagButtons />
      </aside>
    );
  }
  const close = () => {
    selectedLine.value = undefined;
  };
  return (
    <aside class="line-panel" aria-label="This line">
      <div class="entry">
        <LineText key={`${at.page.id} ${at.line}`} at={at} line={line} />
        <IconButton icon={X} label="Close" onClick={close} />
      </div>
      <TagButtons at={at} current={tag} />
      <Why at={at} review={review} />
    </aside>
  );
}

function LineText({ at, line }: { at: LineRef; line: Line }) {
  const [typed, setTyped] = useState<string>();
  const words = changeOf(at).words ?? placedWords(line);
  const commit = () => {
    if (typed !== undefined) changeLine(at, { words: retyped(line, words, typed) });
    setTyped(undefined);
  };
  const onKeyDown = (event: KeyboardEvent) => {
    if (event.key !== "Enter" || event.isComposing) return;
    event.preventDefault();
    document.querySelector<HTMLElement>('.line-button[aria-current="true"]')?.focus();
  };
  return (
    <textarea
      id="line-text"
      aria-label="Text of this line"
      rows={2}
      lang={languageOf(textOf(words))}
      value={typed ?? textOf(words)}
      data-typing={typed !== undefined}
      spellcheck={false}
      autocapitalize="off"
      onInput={(event) => setTyped(event.currentTarget.value)}
      onKeyDown={onKeyDown}
      onBlur={commit}
    />
  );
}

function TagButtons({ at, current }: { at?: LineRef; current?: Tag }) {
  return (
    <div class="tag-buttons">
      {TAGS.map((tag, index) => (
        <button
          key={tag}
          type="button"
          class={TAG_LOOKS[tag].kind}
          aria-pressed={tag === current}
          disabled={!at}
          // The line keeps the focus, so that the keys go on working.
          onMouseDown={(event) => event.preventDefault()}
          onClick={() => at && changeLine(at, { tag })}
        >
          {TAG_LOOKS[tag].name}
          <kbd>{index + 1}</kbd>
        </button>
      ))}
    </div>
  );
}

function Why({ at, review }: { at: LineRef; review: Reviewed }) {
  const explanation = useAnswer(() => explain(at), [at, review]);
  if (changeOf(at).tag) {
    return (
      <div class="why">
        <h2>You chose this</h2>
        <Button onClick={() => changeLine(at, { tag: undefined })}>Let Inkpair decide</Button>
      </div>
    );
  }
  if (!explanation) return null;
  const strongest = Math.max(...explanation.reasons.map(({ weight }) => weight));
  return (
    <div class="why">
      <h2>
        Why <span>{sureness(explanation.probability)}</span>
      </h2>
      <ul>
        {explanation.reasons.map(({ text, weight }) => (
          <li key={text}>
            <span class="weight" style={{ "--share": weight / strongest }} />
            {text}
          </li>
        ))}
      </ul>
    </div>
  );
}
