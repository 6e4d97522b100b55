import { Download } from "lucide-preact";
import { useEffect } from "preact/hooks";
import { messageOf } from "../../common/async";
import { count } from "../../common/wording";
import type { ClassFormat, Roster } from "../../python/types.generated";
import { notify } from "../../state/problems";
import { CorrectionsExport } from "../../ui/CorrectionsExport";
import { Button } from "../../ui/controls";
import { downloadClass, downloadCorrections, prepareForSpreadsheets } from "../exports";
import type { OpenClass } from "../open-class";
import { markOf, type Shown } from "../rows";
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
  // A failure is reported when the spreadsheet is asked for.
  useEffect(() => void prepareForSpreadsheets().catch(() => {}), []);
  return (
    <div class="export">
      <div class="stack">
        {unfinished.length > 0 && <Warning text={`Still to do: ${unfinished.join(", ")}.`} />}
        <Marks shown={shown} />
        {shown.rows.some(({ corrected }) => corrected.length > 0) && (
          <CorrectionsExport
            onDownload={() => downloadCorrections(open).catch((error) => notify(messageOf(error)))}
          />
        )}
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
  const unmarked = rows.flatMap((row) =>
    classroom.paper.filter(({ number }) => markOf(row, number).mark === null),
  );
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
              <th scope="row">{row.match.name ?? numberOf(row)}</th>
              {classroom.paper.map(({ number }) => (
                <td key={number}>{markOf(row, number).mark ?? "–"}</td>
              ))}
              <td>{row.total ?? "–"}</td>
            </tr>
          ))}
          {absent.map(({ key, name }) => (
            <tr key={key} class="aside">
              <th scope="row">{name}</th>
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
