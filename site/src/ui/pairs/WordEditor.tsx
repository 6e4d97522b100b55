import { Check, Strikethrough, X } from "lucide-preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Box } from "../../python/types.generated";
import { selectedWord, type WordRef } from "../../state/selection";
import { type Corrections, corrected, type PlacedWord } from "../../state/words";
import { Button, IconButton } from "../controls";
import { Ink, Outline } from "../Ink";
import { languageOf } from "../language";
import { locate } from "./locate";
import { elementOf, goToDoubt } from "./Words";

/** Those of a marked option are the other options, so it has as many as there are keys. */
const SUGGESTIONS = { word: 3, mark: 9 };
/** The ink shown around the word, in heights of its line. */
const VIEW = { wide: 11, high: 1.7 };

type Located = NonNullable<ReturnType<typeof locate>>;

export function WordEditor({ corrections }: { corrections: Corrections }) {
  const at = selectedWord.value;
  const found = at && locate(at, corrections);
  if (!at || !found) return null;
  // Not keyed by the text: a second reading that lands must not wipe what is being typed.
  return (
    <Editor
      key={`${at.page.id} ${at.line} ${at.word}`}
      at={at}
      found={found}
      corrections={corrections}
    />
  );
}

function Editor({
  at,
  found,
  corrections,
}: {
  at: WordRef;
  found: Located;
  corrections: Corrections;
}) {
  const [typed, setTyped] = useState<string>();
  const input = useRef<HTMLInputElement>(null);
  const { word, words } = useStillWhile(typed !== undefined, found);
  const isMark = found.line.pieces[word.piece]?.reader === "mark";
  const suggestions = word.suggestions.slice(0, SUGGESTIONS[isMark ? "mark" : "word"]);
  useMark(at);
  useLayoutEffect(() => {
    input.current?.focus({ preventScroll: true });
    input.current?.select();
  }, []);

  const replace = (next: PlacedWord) => corrections.replace(at, next, words);
  const dropTyping = useOnLeaving(() => typed !== undefined && replace(corrected(word, typed)));
  const close = () => {
    dropTyping();
    elementOf(at)?.focus({ preventScroll: true });
    selectedWord.value = undefined;
  };
  const settle = (text: string | undefined, direction: 1 | -1 = 1) => {
    dropTyping();
    if (text !== undefined) replace(corrected(word, text));
    if (!goToDoubt(direction)) close();
  };
  const onKeyDown = (event: KeyboardEvent) => {
    if (event.isComposing || event.ctrlKey || event.metaKey || event.altKey) return;
    const untouched = typed === undefined && isAllSelected(input.current);
    const suggestion = untouched ? suggestions[Number(event.key) - 1] : undefined;
    if (suggestion) settle(suggestion);
    else if (event.key === "Tab") settle(typed, event.shiftKey ? -1 : 1);
    else if (event.key === "Enter") settle(typed ?? word.text);
    else if (event.key === "Escape") close();
    else return;
    event.preventDefault();
  };

  return (
    <section class="word-editor" aria-label="Correct a word">
      <Ink
        read={{ page: at.page, reading: found.reading }}
        box={viewOf(found.box)}
        label="The word’s ink"
      >
        <Outline box={found.box} kind="selected" />
      </Ink>
      <div class="entry">
        <input
          ref={input}
          type="text"
          aria-label="What the student wrote"
          lang={languageOf(word.text)}
          value={typed ?? word.text}
          data-typing={typed !== undefined}
          spellcheck={false}
          autocomplete="off"
          autocapitalize="off"
          autocorrect="off"
          onInput={(event) => setTyped(event.currentTarget.value)}
          onKeyDown={onKeyDown}
        />
        <Button kind="primary" icon={Check} onClick={() => settle(typed ?? word.text)}>
          {word.struck ? "Restore" : "Keep"}
        </Button>
        {!word.struck && (
          <IconButton icon={Strikethrough} label="Crossed out" onClick={() => settle("")} />
        )}
        <IconButton icon={X} label="Close" onClick={close} />
      </div>
      <div class="suggestions">
        {suggestions.map((text, index) => (
          <Button key={text} onClick={() => settle(text)}>
            <kbd>{index + 1}</kbd>
            <span lang={languageOf(text)}>{text}</span>
          </Button>
        ))}
        <p class="keys">
          <kbd>Enter</kbd> keep <kbd>Tab</kbd> next <kbd>Esc</kbd> close
        </p>
      </div>
    </section>
  );
}

/** Runs `action` when the editor goes, as at a click on another word. The result calls that off. */
function useOnLeaving(action: () => void): () => void {
  const pending = useRef({ action, wanted: true }).current;
  pending.action = action;
  useLayoutEffect(() => () => void (pending.wanted && pending.action()), [pending]);
  return () => {
    pending.wanted = false;
  };
}

/** `value`, or while `still` is set, what it was just before. */
function useStillWhile<T>(still: boolean, value: T): T {
  const held = useRef(value);
  if (!still) held.current = value;
  return held.current;
}

/** Marks the word in its pair. Done by hand, since thousands of words would each have to listen. */
function useMark(at: WordRef): void {
  useLayoutEffect(() => {
    const element = elementOf(at);
    element?.setAttribute("aria-current", "true");
    element?.scrollIntoView({ block: "nearest" });
    return () => element?.removeAttribute("aria-current");
  }, [at]);
}

function isAllSelected(input: HTMLInputElement | null): boolean {
  return input?.selectionStart === 0 && input.selectionEnd === input.value.length;
}

function viewOf([left, top, right, bottom]: Box): Box {
  const height = bottom - top;
  const width = Math.max(VIEW.wide * height, right - left + height);
  const start = Math.max(0, (left + right - width) / 2);
  const spare = ((VIEW.high - 1) * height) / 2;
  return [start, top - spare, start + width, bottom + spare];
}
