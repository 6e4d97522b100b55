/** Everyone's answer to one question. */

import { signal } from "@preact/signals";
import { useEffect, useLayoutEffect, useState } from "preact/hooks";
import { count } from "../../common/wording";
import type { Question } from "../../python/types.generated";
import { selectedWord } from "../../state/selection";
import { Button } from "../../ui/controls";
import { WordEditor } from "../../ui/pairs/WordEditor";
import { useAnswer } from "../../ui/use-answer";
import { correctionsIn } from "../corrections";
import type { OpenClass } from "../open-class";
import { groupAnswers, markOf, type Row, type Shown } from "../rows";
import { AnswerCard, checkingWords, markFields } from "./AnswerCard";
import { Steady } from "./parts";
import { goTo, linkTo, namesHidden, place, type StepProps } from "./place";

/** Cards that are made at a time, so that a question of 300 answers opens at once. */
const HANDFUL = 16;

const grouped = signal(true);

export function Marking({ open }: StepProps) {
  const shown = open.shown.value;
  const { paper } = shown.classroom;
  const [query, setQuery] = useState("");
  const question = paper.find(({ number }) => number === place.value.at) ?? paper[0];
  useLayoutEffect(() => closeWordEditor, [question?.number, query, checkingWords.value]);
  if (!question) {
    return (
      <p class="empty">
        Marking is by question, so first <a href={linkTo("paper")}>confirm the paper</a>.
      </p>
    );
  }
  return (
    <>
      <div class="view-bar">
        <nav class="question-list" aria-label="Questions">
          {paper.map((each) => (
            <a
              key={each.number}
              href={linkTo("mark", each.number)}
              class={markedCount(shown, each) === shown.rows.length ? "done" : undefined}
              aria-label={`Question ${each.number}, ${markedCount(shown, each)} marked`}
              aria-current={each === question && !query.trim() ? "true" : undefined}
              onClick={() => setQuery("")}
            >
              {each.number}
            </a>
          ))}
        </nav>
        <Switch label="Hide names" on={namesHidden} />
        <Switch label="Group identical" on={grouped} />
        <Switch label="Check words" on={checkingWords} />
        <input
          type="search"
          aria-label="Search the answers"
          placeholder="Search the answers"
          value={query}
          onInput={(event) => setQuery(event.currentTarget.value)}
        />
      </div>
      {query.trim() ? (
        <Found open={open} query={query} />
      ) : (
        <Answers key={question.number} open={open} question={question} />
      )}
      <WordEditor corrections={correctionsIn(open)} />
    </>
  );
}

function Switch({ label, on }: { label: string; on: { value: boolean } }) {
  const toggle = () => {
    on.value = !on.value;
  };
  return (
    <label class="switch">
      <input type="checkbox" checked={on.value} onChange={toggle} />
      {label}
    </label>
  );
}

function Answers({ open, question }: { open: OpenClass; question: Question }) {
  const shown = open.shown.value;
  const { rows, classroom } = shown;
  const index = classroom.paper.indexOf(question);
  const next = classroom.paper[index + 1];
  const groups = grouped.value ? groupAnswers(rows, index) : rows.map((row) => [row]);
  const isUnmarked = (row: Row) => markOf(row, question.number).mark === null;
  const [made, setMade] = useState(() => groups.findIndex((x) => x.some(isUnmarked)) + HANDFUL);
  useEffect(() => {
    if (made < groups.length) setMade(made + HANDFUL);
  }, [made, groups.length]);
  const turnTo = (step: 1 | -1) => {
    const other = classroom.paper[index + step];
    if (other) goTo("mark", other.number);
    else if (step > 0) document.querySelector<HTMLElement>(".onward button")?.focus();
  };
  useLayoutEffect(focusFirstUnmarked, []);
  return (
    <section aria-labelledby="question-title">
      <header class="question-head">
        <h2 id="question-title">
          <span class="question">Question {question.number}</span> {question.text}
        </h2>
        <p class="aside">
          {markedCount(shown, question)} of {rows.length} marked
        </p>
      </header>
      <div class="stack">
        {groups.slice(0, made).map((group) => (
          <Steady key={group[0]?.id} on={[question, ...group]}>
            <AnswerCard open={open} rows={group} question={question} onEnd={turnTo} />
          </Steady>
        ))}
      </div>
      <div class="view-bar onward">
        <p class="keys">
          <kbd>Enter</kbd> next answer <kbd>↑</kbd> back <kbd>Tab</kbd> comment <kbd>N</kbd> next
          question
        </p>
        <Button onClick={() => (next ? goTo("mark", next.number) : goTo("export"))}>
          {next ? `Next: question ${next.number}` : "Next: export"}
        </Button>
      </div>
    </section>
  );
}

function Found({ open, query }: { open: OpenClass; query: string }) {
  const { rows, classroom } = open.shown.value;
  const read = rows.filter((row) => row.finished).length;
  // Not asked again after an edit, which would take the card away from under the teacher's hands.
  const hits = useAnswer(() => open.ask("search", query), [query, rows.length, read]);
  return (
    <section aria-labelledby="found-title">
      <header class="question-head">
        <h2 id="found-title">{hits ? `${count(hits.length, "answer")} found` : "Searching…"}</h2>
      </header>
      <div class="stack">
        {hits?.map(({ script, number }) => {
          const row = rows[script];
          const question = classroom.paper.find((each) => each.number === number);
          if (!row || !question) return null;
          return (
            <AnswerCard key={`${row.id} ${number}`} open={open} rows={[row]} question={question} />
          );
        })}
      </div>
    </section>
  );
}

function closeWordEditor(): void {
  selectedWord.value = undefined;
}

function markedCount({ rows }: Shown, question: Question): number {
  return rows.filter((row) => markOf(row, question.number).mark !== null).length;
}

function focusFirstUnmarked(): void {
  scrollTo({ top: 0 });
  // On a phone this would raise the keyboard over an answer that has not been looked at yet.
  if (matchMedia("(pointer: coarse)").matches) return;
  const fields = markFields();
  (fields.find((field) => !field.value) ?? fields[0])?.select();
}
