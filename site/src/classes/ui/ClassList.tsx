import { FolderOpen, Plus, Trash2 } from "lucide-preact";
import { useState } from "preact/hooks";
import { count } from "../../common/wording";
import { keepNothing } from "../../offline/keeping";
import { KeepNothing } from "../../offline/ui/KeepNothing";
import { PROJECT_SUFFIX } from "../../python/types.generated";
import { notices } from "../../state/problems";
import { FileButton, IconButton } from "../../ui/controls";
import { Masthead } from "../../ui/Frame";
import { Dismissible } from "../../ui/messages";
import { useAnswer } from "../../ui/use-answer";
import * as storage from "../storage";
import { emptyProject, type Project } from "../store";
import { inWorker } from "../worker";
import { useTask } from "./parts";

const DAY = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

interface ListProps {
  onOpen: (id: string) => void;
  onCreate: (project: Project) => Promise<void>;
}

export function ClassList({ onOpen, onCreate }: ListProps) {
  const [name, setName] = useState("");
  const [busy, run] = useTask();
  const classes = useAnswer(storage.listClasses, [busy]);
  const submit = (event: Event) => {
    event.preventDefault();
    run(() => onCreate(emptyProject(name.trim() || "New class")));
  };
  const openProject = async ([file]: File[]) => {
    if (file) await onCreate(await inWorker((api) => api.readProject(file)));
  };
  const open = (event: MouseEvent, id: string) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    onOpen(id);
  };
  const remove = ({ id, classroom }: storage.StoredClass) => {
    const sure = confirm(`Delete “${classroom.name}”, with its scans and marks, for good?`);
    if (sure) run(() => storage.deleteClass(id));
  };
  return (
    <div class="app classes">
      <Masthead>
        <a class="button quiet" href="./">
          Read one script
        </a>
      </Masthead>
      <main class="desk">
        <div class="welcome">
          <h1>
            From the copier’s <span class="question">pile</span> to a sheet of{" "}
            <span class="answer">marks</span>
          </h1>
          <p>
            You give the marks.
            {!keepNothing.value && " Classes are saved in this browser as you work."}
          </p>
        </div>
        <form class="card new-class" onSubmit={submit}>
          <input
            type="text"
            aria-label="Name of the class"
            placeholder="Name, such as 9B Forces test"
            value={name}
            onInput={(event) => setName(event.currentTarget.value)}
          />
          <button type="submit" class="button primary" disabled={busy}>
            <Plus aria-hidden />
            New class
          </button>
          <FileButton
            icon={FolderOpen}
            class="plain"
            accept={PROJECT_SUFFIX}
            onFiles={(files) => run(() => openProject(files))}
          >
            Open a project file
          </FileButton>
        </form>
        <div>
          <p role="status" class="aside">
            {busy ? "One moment…" : classes?.length === 0 && "No classes on this device yet."}
          </p>
          <Dismissible messages={notices} />
          <ul class="class-list">
            {classes?.map((each) => (
              <li key={each.id} class="card">
                <a href={storage.addressOf(each.id)} onClick={(event) => open(event, each.id)}>
                  <strong>{each.classroom.name}</strong>
                  <span class="aside">
                    {count(each.classroom.scripts.length, "script")} · {DAY.format(each.savedAt)}
                  </span>
                </a>
                <IconButton
                  icon={Trash2}
                  label={`Delete ${each.classroom.name}`}
                  onClick={() => remove(each)}
                />
              </li>
            ))}
          </ul>
          <KeepNothing />
        </div>
      </main>
    </div>
  );
}
