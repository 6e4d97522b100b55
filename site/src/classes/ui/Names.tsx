/** Whose script is whose. Inkpair settles only the clear matches, and queues the rest. */

import { Check, Trash2, Users } from "lucide-preact";
import { useState } from "preact/hooks";
import { count } from "../../common/wording";
import type { Crop, Match, Roster } from "../../python/types.generated";
import { Button, FileButton, IconButton } from "../../ui/controls";
import type { Doomed } from "../deleting";
import { prepareForSpreadsheets } from "../exports";
import type { OpenClass } from "../open-class";
import type { Row } from "../rows";
import { DeleteStudent } from "./DeleteStudent";
import { CropInk, Field, Steady, useTask } from "./parts";
import { linkTo, numberOf, type StepProps } from "./place";

const DOUBTS: Partial<Record<Match["verdict"], string>> = {
  doubtful: "Hard to read",
  similar: "Like another name",
  "one-digit": "One digit from a student with no script",
  unknown: "No match",
};

/** The head of the first page, for a script on which no name was found. */
const PAGE_HEAD: Crop = { page: 0, box: [0, 0, 1, 0.16] };
/** Paper kept around a name, in fractions of the page. */
const MARGIN = 0.012;
const NARROWEST = 0.55;

export function Names({ open, work }: StepProps) {
  const { rows, classroom, absent } = open.shown.value;
  const { roster } = classroom;
  const [busy, run] = useTask();
  const [doomed, doom] = useState<Doomed>();
  const load = async ([file]: File[]) => {
    await prepareForSpreadsheets();
    if (file) await open.attempt("load_roster", file.name, await file.arrayBuffer());
  };
  const read = rows.filter((row) => row.settled || row.finished || row.pages[0]?.reading.value);
  const lists: Record<string, Row[]> = roster
    ? { "To check": read.filter((row) => !row.settled), Matched: read.filter((row) => row.settled) }
    : { "As written": read };
  return (
    <>
      <div class="view-bar">
        <p>
          {busy && "Reading the roster… "}
          {roster
            ? `${roster.name}: ${count(roster.students.length, "student")}.`
            : "Load a list of students as CSV or XLSX. An export from Moodle or Canvas will do."}
          {read.length < rows.length &&
            ` ${count(rows.length - read.length, "name")} still unread.`}
        </p>
        <FileButton
          icon={Users}
          class={roster ? "plain" : "primary"}
          accept=".csv,.tsv,.txt,.xlsx"
          onFiles={(files) => run(() => load(files))}
        >
          Load a roster
        </FileButton>
        <a class={roster ? "button primary" : "button plain"} href={linkTo("paper")}>
          Next: the paper
        </a>
      </div>
      {Object.entries(lists).map(
        ([title, listed]) =>
          listed.length > 0 && (
            <section key={title} class="pair-group" aria-label={title}>
              <h2>{title}</h2>
              {listed.map((row) => (
                <Steady key={row.id} on={[row, roster]}>
                  <NameRow open={open} row={row} roster={roster} onDelete={doom} />
                </Steady>
              ))}
            </section>
          ),
      )}
      {absent.length > 0 && rows.every((row) => row.settled) && (
        <section class="pair-group" aria-label="No script">
          <h2>No script: exported as absent, not as zero</h2>
          <ul class="absent">
            {absent.map(({ key, name }) => (
              <li key={key}>
                {name}
                <DeleteButton doomed={{ name, student: key }} onDelete={doom} />
              </li>
            ))}
          </ul>
        </section>
      )}
      {doomed && (
        <DeleteStudent open={open} work={work} doomed={doomed} onClose={() => doom(undefined)} />
      )}
    </>
  );
}

function DeleteButton({ doomed, onDelete }: { doomed: Doomed; onDelete: (who: Doomed) => void }) {
  return (
    <IconButton icon={Trash2} label={`Delete ${doomed.name}`} onClick={() => onDelete(doomed)} />
  );
}

interface NameProps {
  open: OpenClass;
  row: Row;
  roster: Roster | null;
  onDelete: (who: Doomed) => void;
}

function NameRow({ open, row, roster, onDelete }: NameProps) {
  const { student, name } = row.settled || !roster ? row.match : { student: null, name: null };
  const doomed = { name: name ?? numberOf(row), script: row.id, student: student ?? undefined };
  const doubt = roster && DOUBTS[row.match.verdict];
  const label = `Student of ${numberOf(row)}`;
  return (
    <div class="card name-row">
      <div>
        <a class="link" href={linkTo("scripts", row.id)}>
          {numberOf(row)}
        </a>
        {doubt && <span class="flag doubtful">{doubt}</span>}
      </div>
      <CropInk row={row} crop={cropOf(row.match)} label={`The name on ${numberOf(row)}`} />
      {roster ? (
        <Chooser open={open} row={row} roster={roster} label={label} />
      ) : (
        <Field
          label={label}
          placeholder="Name"
          value={row.match.name ?? ""}
          onCommit={(name) => open.attempt("choose_student", row.id, name.trim() || undefined)}
        />
      )}
      <DeleteButton doomed={doomed} onDelete={onDelete} />
    </div>
  );
}

function Chooser(props: { open: OpenClass; row: Row; roster: Roster; label: string }) {
  const { open, row, roster, label } = props;
  const [picked, pick] = useState<string>();
  const { student, suggestions } = row.match;
  const key = picked ?? student ?? "";
  // Every student in every list would be 90,000 options in a class of 300.
  const [isOpen, setOpen] = useState(false);
  const listed = roster.students.filter((each) => isOpen || each.key === key);
  const rank = (of: string) => [...suggestions, of].indexOf(of);
  const confirm = async () => {
    const queued = [...document.querySelectorAll<HTMLElement>("[aria-label='To check'] select")];
    queued.find((select) => select.ariaLabel !== label)?.focus();
    await open.act("choose_student", row.id, key);
    pick(undefined);
  };
  return (
    <div class="entry">
      <select
        aria-label={label}
        value={key}
        onFocus={() => setOpen(true)}
        onPointerDown={() => setOpen(true)}
        onChange={(event) => pick(event.currentTarget.value)}
      >
        <option value="">Nobody on the roster</option>
        {listed
          .toSorted((a, b) => rank(a.key) - rank(b.key))
          .map(({ key, name, ids: [id] }) => (
            <option key={key} value={key}>
              {id && id !== name ? `${name} (${id})` : name}
            </option>
          ))}
      </select>
      {(!row.settled || picked !== undefined) && (
        <Button icon={Check} onClick={confirm}>
          Confirm
        </Button>
      )}
    </div>
  );
}

function cropOf({ written, verdict }: Match): Crop {
  if (!written || (written.kind === "unlabelled" && verdict === "unknown")) return PAGE_HEAD;
  const [left, top, right, bottom] = written.box;
  const start = Math.min(left - MARGIN, 1 - NARROWEST);
  const stop = Math.max(right + MARGIN, start + NARROWEST);
  return { page: written.page, box: [start, top - MARGIN, stop, bottom + MARGIN] };
}
