/** The paper's questions. Wherever they come from, they are text for the teacher to confirm. */

import { signal } from "@preact/signals";
import { Check, FileText, Sparkles } from "lucide-preact";
import { count } from "../../common/wording";
import type { Question } from "../../python/types.generated";
import { Button, FileButton } from "../../ui/controls";
import { useAnswer } from "../../ui/use-answer";
import { prepareForSpreadsheets } from "../exports";
import { useTask, Warning } from "./parts";
import { goTo, type StepProps } from "./place";

const EXAMPLE =
  "1. Why does ice float? [2]\n2a. Name a noble gas. [1]\n2b. Give one use of it. [1]";
const LISTS = [".txt", ".csv", ".tsv", ".xlsx"];

/** What has yet to be confirmed. It outlives a look at another step. */
const draft = signal<string | undefined>();

export function Paper({ open, work }: StepProps) {
  const { paper_text, rows } = open.shown.value;
  const text = draft.value ?? paper_text;
  const questions = useAnswer(() => open.ask("parse_paper", text), [text]) ?? [];
  const [busy, run] = useTask();

  const propose = (find: () => Promise<string>, otherwise: string) =>
    run(async () => {
      const found = await find();
      if (!found) throw new Error(otherwise);
      draft.value = found;
    });
  const inFiles = async (files: File[]) => {
    const list = files.find(({ name }) => LISTS.some((end) => name.toLowerCase().endsWith(end)));
    if (!list) return open.ask("paper_on_pages", JSON.stringify(await work.readPaper(files)));
    await prepareForSpreadsheets();
    return open.ask("paper_in_file", list.name, await list.arrayBuffer());
  };
  const confirm = async () => {
    await open.attempt("set_paper", text);
    draft.value = undefined;
    goTo("mark");
  };
  const numbers = new Set(questions.map(({ number }) => number));
  const marked = rows.flatMap(({ stored }) => stored.marks.map(({ number }) => number));
  const stranded = [...new Set(marked)].filter((number) => !numbers.has(number));
  return (
    <>
      <div class="view-bar">
        <p>
          {busy ? "Working on it…" : "Type or paste the questions, with their marks in brackets."}
        </p>
        <FileButton
          icon={FileText}
          class="plain"
          accept={["image/*", "application/pdf", ...LISTS].join()}
          multiple
          onFiles={(files) => propose(() => inFiles(files), "No numbered questions were found.")}
        >
          Take from a file or scan
        </FileButton>
        <Button
          icon={Sparkles}
          onClick={() =>
            propose(
              () => open.ask("paper_in_scripts"),
              "The scripts that have been read so far agree on no questions.",
            )
          }
        >
          Take from the scripts
        </Button>
        <Button kind="primary" icon={Check} disabled={!text.trim()} onClick={() => run(confirm)}>
          Confirm the paper
        </Button>
      </div>
      <div class="paper">
        <textarea
          aria-label="The paper’s questions"
          placeholder={EXAMPLE}
          value={text}
          data-typing={text !== paper_text}
          onInput={(event) => {
            draft.value = event.currentTarget.value;
          }}
        />
        <section class="card" aria-label="As Inkpair understands it">
          {questions.length > 0 && stranded.length > 0 && (
            <Warning
              text={`You have marked question ${stranded.join(", ")}, which this list lacks. Those marks are kept, but not counted.`}
            />
          )}
          <Understood questions={questions} />
        </section>
      </div>
    </>
  );
}

function Understood({ questions }: { questions: readonly Question[] }) {
  const total = questions.reduce((sum, { maximum }) => sum + (maximum ?? 0), 0);
  return (
    <>
      <h2>
        {count(questions.length, "question")}
        {total > 0 && `, ${count(Number(total.toFixed(2)), "mark")}`}
      </h2>
      <ol class="questions">
        {questions.map(({ number, text, maximum }) => (
          <li key={number}>
            <strong>{number}</strong>
            <span>{text}</span>
            <span class="aside">{maximum === null ? "no maximum" : count(maximum, "mark")}</span>
          </li>
        ))}
      </ol>
    </>
  );
}
