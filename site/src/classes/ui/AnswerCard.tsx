import { signal } from "@preact/signals";
import type { Answer, Question } from "../../python/types.generated";
import { wordsWithin } from "../../state/words";
import { WordLine } from "../../ui/pairs/Words";
import { wordsOn } from "../corrections";
import type { OpenClass } from "../open-class";
import { markOf, type Row } from "../rows";
import { CropInk, Field, Steady } from "./parts";
import { linkTo, titleOf } from "./place";

const STATES: Record<Answer["state"], string | undefined> = {
  answered: undefined,
  blank: "Left blank",
  unread: "Could not be read",
  missing: "Its page may be missing",
  waiting: "Not read yet",
};

/** In a mark's field. Page Up and Page Down are left free, to scroll through a long answer. */
const ANSWER_KEYS: Record<string, 1 | -1> = { ArrowDown: 1, ArrowUp: -1, Enter: -1 };
const QUESTION_KEYS: Record<string, 1 | -1> = { n: 1, p: -1 };

/** Whether answers are shown word by word, with the doubtful ones underlined. */
export const checkingWords = signal(false);

interface CardProps {
  open: OpenClass;
  /** The scripts that give this answer. They share one mark and one comment. */
  rows: readonly Row[];
  question: Question;
  /** Goes to the next or the previous question. A search result, which names its own, has none. */
  onEnd?: (step: 1 | -1) => void;
}

export function AnswerCard({ open, rows, question, onEnd }: CardProps) {
  const { number, maximum } = question;
  const ids = rows.map(({ id }) => id);
  const marks = rows.map((row) => markOf(row, number));
  const mark = shared(marks.map((each) => String(each.mark ?? "")));
  const comment = shared(marks.map((each) => each.comment));
  const whose = rows.map(titleOf).join(", ");
  const onKeyDown = (event: KeyboardEvent) => moveOn(event, onEnd);
  return (
    <article class={mark ? "card answer-card marked" : "card answer-card"} aria-label={whose}>
      <div class="answers">
        {!onEnd && <p class="aside">Question {number}</p>}
        {rows.map((row) => (
          <Steady key={row.id} on={[row.script, row.match, row.place, ...row.pages]}>
            <OneAnswer open={open} row={row} question={question} />
          </Steady>
        ))}
      </div>
      <div class="verdict">
        {rows.length > 1 && <p class="aside">One mark for these {rows.length} identical answers</p>}
        <div class="mark-row">
          <Field
            class="mark"
            label={`Mark for ${whose}`}
            inputMode="decimal"
            value={mark ?? ""}
            placeholder={mark === undefined ? "mixed" : "Mark"}
            onCommit={(text) => open.attempt("set_mark", ids, number, text)}
            onKeyDown={onKeyDown}
          />
          {maximum !== null && <span class="aside">out of {maximum}</span>}
        </div>
        <Field
          multiline
          label={`Comment for ${whose}`}
          value={comment ?? ""}
          placeholder={comment === undefined ? "Comments differ" : "Comment"}
          onCommit={(text) => open.attempt("set_comment", ids, number, text)}
          onKeyDown={onKeyDown}
        />
      </div>
    </article>
  );
}

function OneAnswer({ open, row, question }: { open: OpenClass; row: Row; question: Question }) {
  const { state, text, machine_text, ink, doubtful, pairs } = answerOf(row, question);
  const typed = markOf(row, question.number).typed !== null;
  const byWord = checkingWords.value && text !== "" && !typed;
  const title = titleOf(row);
  return (
    <div class="one-answer">
      <header>
        <a class="link" href={linkTo("scripts", row.id)} title="Open the whole script">
          {title}
        </a>
        {STATES[state] && <span class={`flag ${state}`}>{STATES[state]}</span>}
        {doubtful && <span class="flag doubtful">May answer another question</span>}
      </header>
      <div class="pair-ink">
        {ink.map((crop) => (
          <CropInk
            key={`${crop.page} ${crop.box}`}
            row={row}
            crop={crop}
            label={`Ink of ${title}`}
          />
        ))}
      </div>
      <div class="pair-text" onFocusIn={() => open.prepare(row.id)}>
        {byWord && <AnswerWords row={row} pairs={pairs} />}
        {!byWord && state !== "waiting" && (
          <Field
            multiline
            class="written"
            label={`Answer of ${title}`}
            value={text}
            placeholder="No text was found"
            onCommit={(typed) => open.attempt("retype_answer", row.id, question.number, typed)}
          />
        )}
        {machine_text && machine_text !== text && <p class="aside">Read as: {machine_text}</p>}
      </div>
    </div>
  );
}

function AnswerWords({ row, pairs }: { row: Row; pairs: readonly number[] }) {
  const regions = pairs.flatMap((pair) => row.script.pairs[pair]?.regions ?? []);
  return (
    <div class="answer-words">
      {regions.map(({ page: index, line, part, start, stop }) => {
        const page = row.pages[index];
        if (!page || part !== "answer") return null;
        const words = wordsWithin(wordsOn(row, index, line), start, stop);
        return <WordLine key={`${page.id} ${line}`} page={page} line={line} words={words} />;
      })}
    </div>
  );
}

/** Python gives every script an answer to every question. */
function answerOf({ script }: Row, question: Question): Answer {
  return script.answers.find(({ number }) => number === question.number) as Answer;
}

export function markFields(): HTMLInputElement[] {
  return [...document.querySelectorAll<HTMLInputElement>("input.mark")];
}

function shared(values: readonly string[]): string | undefined {
  return new Set(values).size === 1 ? values[0] : undefined;
}

function moveOn(event: KeyboardEvent, onEnd: CardProps["onEnd"]): void {
  const field = event.currentTarget as HTMLElement;
  const step = stepFor(event, field.matches(".mark"));
  if (!step) return;
  event.preventDefault();
  const fields = markFields();
  const at = fields.findIndex((each) => field.closest("article")?.contains(each));
  const next = event.key.toLowerCase() in QUESTION_KEYS ? undefined : fields[at + step];
  // Leaving the field is what commits it, and its card may be about to go.
  field.blur();
  (next ?? field).focus({ preventScroll: true });
  next?.select();
  next?.closest("article")?.scrollIntoView({ block: "nearest" });
  if (!next) onEnd?.(step);
}

function stepFor(event: KeyboardEvent, inMark: boolean): 1 | -1 | undefined {
  if (event.ctrlKey || event.metaKey || event.altKey) return undefined;
  if (event.key === "Enter" && !event.shiftKey) return 1;
  return inMark ? (ANSWER_KEYS[event.key] ?? QUESTION_KEYS[event.key.toLowerCase()]) : undefined;
}
