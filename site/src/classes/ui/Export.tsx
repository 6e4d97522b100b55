import { Download } from "lucide-preact";
import { count } from "../../common/wording";
import type { ClassFormat, Roster } from "../../python/types.generated";
import { Button } from "../../ui/controls";
import { downloadClass } from "../exports";
import type { OpenClass, Shown } from "../open-class";
import { useTask, Warning } from "./parts";
import { linkTo, numberOf, type StepProps } from "./place";

const EXPORTS: Record<ClassFormat, [name: string, what: string]> = {
  workbook: ["Spreadsheet", "XLSX: marks and totals, and a sheet of answers"],
  report: ["Reports", "One for each student, with ink and comments, to print"],
  roster: ["Filled roster", "Your roster’s own file, with the totals filled in"],
  project: ["Project file", "The whole class, as a backup or for another device"],
  marks: ["Marks as CSV", "A row for each student"],
  answers: ["Answers as CSV", "A row for each answer"],
  json: ["Download JSON", "Everything, for other programs"],
};

export function Export({ open }: StepProps) {
  const shown = open.shown.value;
  const { roster } = shown.classroom;
  const [busy, run] = useTask();
  const kinds = (Object.keys(EXPORTS) as ClassFormat[]).filter(
    (kind) => roster || kind !== "roster",
  );
  const unfinished = looseEnds(shown);
  return (
    <div class="export">
      <div class="stack">
        {unfinished.length > 0 && <Warning text={`Still to do: ${unfinished.join(", ")}.`} />}
        <Marks shown={shown} />
      </div>
      <section class="card" aria-label="Downloads" aria-busy={busy}>
        {kinds.map((kind) => (
          <div key={kind}>
            <Button
              kind={kind === "workbook" ? "primary" : "plain"}
              icon={Download}
              onClick={() => run(() => downloadClass(open, kind))}
            >
              {EXPORTS[kind][0]}
            </Button>
            <p class="aside">{EXPORTS[kind][1]}</p>
            {kind === "roster" && roster && <TotalColumn open={open} roster={roster} />}
          </div>
        ))}
        {busy && <p class="aside">Making the file…</p>}
      </section>
    </div>
  );
}

function looseEnds({ rows, classroom }: Shown): string[] {
  const unmarked = rows.flatMap(({ script }) => script.answers).filter(({ mark }) => mark === null);
  const ends: [number, string, string][] = [
    [rows.filter((row) => !row.finished).length, "script", "to read"],
    [classroom.roster ? rows.filter((row) => !row.settled).length : 0, "name", "to check"],
    [unmarked.length, "answer", "to mark"],
  ];
  return ends.flatMap(([amount, noun, job]) => (amount > 0 ? `${count(amount, noun)} ${job}` : []));
}

function Marks({ shown: { rows, classroom, absent } }: { shown: Shown }) {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a wide table must scroll by keyboard too.
    <section class="card marks" aria-label="Marks" tabIndex={0}>
      <table>
        <thead>
          <tr>
            <th scope="col">Student</th>
            {classroom.paper.map(({ number }) => (
              <th key={number} scope="col">
                <a href={linkTo("mark", number)}>{number}</a>
              </th>
            ))}
            <th scope="col">Total</th>
          </tr>
        </thead>
        <tbody>
          {rows.map((row) => (
            <tr key={row.id}>
              <th scope="row">{row.script.student ?? numberOf(row)}</th>
              {row.script.answers.map(({ number, mark }) => (
                <td key={number}>{mark ?? "–"}</td>
              ))}
              <td>{row.script.total ?? "–"}</td>
            </tr>
          ))}
          {absent.map(({ student, student_id }) => (
            <tr key={`${student} ${student_id}`} class="aside">
              <th scope="row">{student}</th>
              <td colSpan={classroom.paper.length + 1}>No script</td>
            </tr>
          ))}
        </tbody>
      </table>
    </section>
  );
}

function TotalColumn({ open, roster }: { open: OpenClass; roster: Roster }) {
  const choose = (value: string) => open.act("set_total_column", value ? Number(value) : undefined);
  return (
    <select
      aria-label="The roster’s column for totals"
      value={String(roster.total_column ?? "")}
      onChange={(event) => choose(event.currentTarget.value)}
    >
      <option value="">In a new column</option>
      {roster.columns.map((heading, column) => (
        <option key={column} value={String(column)}>
          In “{heading || `column ${column + 1}`}”
        </option>
      ))}
    </select>
  );
}
