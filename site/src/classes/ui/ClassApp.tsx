import { CircleAlert, LayoutList } from "lucide-preact";
import { useEffect, useState } from "preact/hooks";
import { notices } from "../../state/problems";
import { Button } from "../../ui/controls";
import { DropVeil, Masthead } from "../../ui/Frame";
import { HistoryButtons } from "../../ui/History";
import { Dismissible, ReaderOffer } from "../../ui/messages";
import { StatusLine } from "../../ui/StatusLine";
import { downloadClass } from "../exports";
import type { OpenClass } from "../open-class";
import { saveFailure, saveNow } from "../saving";
import { Export } from "./Export";
import { Marking } from "./Marking";
import { Names } from "./Names";
import { Paper } from "./Paper";
import { Pile } from "./Pile";
import { Field, useTask } from "./parts";
import { linkTo, place, STEPS, type Step, type StepProps } from "./place";
import { Scripts } from "./Scripts";

const SCREENS = {
  pile: Pile,
  names: Names,
  paper: Paper,
  mark: Marking,
  scripts: Scripts,
  export: Export,
};

export function ClassApp({ open, work }: StepProps) {
  const { classroom } = open.shown.value;
  const [first] = useState<Step>(open.started.peek() && classroom.paper.length ? "mark" : "pile");
  const step = place.value.step ?? first;
  const Screen = SCREENS[step];
  useEffect(() => {
    // Titles stay in the browser's history.
    document.title = `${STEPS[step]} · ${open.store.lasts ? classroom.name : "Class"} · Inkpair`;
  }, [step, classroom.name]);
  return (
    <div class="app classes">
      <Masthead>
        <AllClasses />
        <HistoryButtons history={open} />
      </Masthead>
      <main>
        <div class="class-head">
          <h1>
            <span class="unseen">{classroom.name}</span>
            <Field
              label="Name of the class"
              value={classroom.name}
              onCommit={(name) => open.attempt("rename", name)}
            />
          </h1>
          <StatusLine status={work.status} pages={work.pages} />
          <Saved open={open} work={work} />
        </div>
        <Steps open={open} step={step} />
        <ReaderOffer status={work.status} />
        <Screen open={open} work={work} />
        <div class="toasts">
          <Unsaved open={open} />
          <Dismissible messages={notices} />
        </div>
      </main>
      <DropVeil />
    </div>
  );
}

export function Waiting({ children }: { children: string }) {
  return (
    <div class="app classes">
      <Masthead>
        <AllClasses />
      </Masthead>
      <main>
        <p class="empty" role="status">
          {children}
        </p>
      </main>
    </div>
  );
}

function AllClasses() {
  return (
    <a class="button quiet" href="classes.html">
      <LayoutList aria-hidden />
      Classes
    </a>
  );
}

function Steps({ open, step }: { open: OpenClass; step: Step }) {
  const { rows, classroom } = open.shown.value;
  const read = rows.filter((row) => row.finished);
  const toCheck: Partial<Record<Step, number>> = {
    pile: rows.filter((row) => row.pile_warnings.length + row.rescan.length > 0).length,
    names: classroom.roster ? read.filter((row) => !row.settled).length : 0,
    scripts: read.filter((row) => row.script.warnings.length > 0).length,
  };
  return (
    <nav class="views steps" aria-label="Steps">
      {(Object.keys(STEPS) as Step[]).map((each) => (
        <a key={each} href={linkTo(each)} aria-current={each === step ? "step" : undefined}>
          {STEPS[each]}
          {Boolean(toCheck[each]) && (
            <span class="flag doubtful">
              {toCheck[each]}
              <span class="unseen"> to check</span>
            </span>
          )}
        </a>
      ))}
    </nav>
  );
}

function Saved({ open, work }: StepProps) {
  const [busy, run] = useTask();
  if (!open.store.lasts) {
    return (
      <>
        <p class="aside saved">Not kept on this device</p>
        <Button
          kind={open.changed.value ? "plain" : "quiet"}
          disabled={busy}
          onClick={() => run(() => downloadClass(open, "project"))}
        >
          Save a project file
        </Button>
      </>
    );
  }
  return (
    <p class="aside saved">{saveFailure.value ? "Not saved" : work.busy ? "Saving…" : "Saved"}</p>
  );
}

function Unsaved({ open }: { open: OpenClass }) {
  const [busy, run] = useTask();
  if (!saveFailure.value) return null;
  return (
    <div class="notice error" role="alert">
      <CircleAlert aria-hidden />
      <p>
        Your latest work is not saved. {saveFailure.value} Keep this tab open until it is saved, or
        save a project file.
      </p>
      <Button onClick={saveNow}>Try again</Button>
      <Button disabled={busy} onClick={() => run(() => downloadClass(open, "project"))}>
        Save a project file
      </Button>
    </div>
  );
}
