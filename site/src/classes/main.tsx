/** The list of classes, or with `?class=ID` one class. A page load opens one class at most. */

import { type ComponentChild, render } from "preact";
import { messageOf } from "../common/async";
import { until } from "../common/until";
import { keepNothing } from "../offline/keeping";
import { draftModels } from "../state/readers";
import { acceptFilesAnywhere } from "../ui/file-events";
import { listenForUndo } from "../ui/History";
import { OpenClass } from "./open-class";
import { saveFailure } from "./saving";
import { addressOf, loadClass, lockClass, storeClass } from "./storage";
import { holdInMemory, type Loaded, type Project } from "./store";
import { ClassApp, Waiting } from "./ui/ClassApp";
import { ClassList } from "./ui/ClassList";
import { goTo } from "./ui/place";
import { ClassWork } from "./work";
import { inWorker } from "./worker";
import "../styles/index.css";
import "../styles/classes.css";
import "../styles/pile.css";
import "../styles/marking.css";

const show = (screen: ComponentChild) =>
  render(screen, document.getElementById("app") as HTMLElement);

/** In this same page, whose Python has been starting while the teacher chose. */
function enter(id: string, load = () => loadClass(id)): void {
  const address = new URL(addressOf(id), location.href);
  if (location.search !== address.search) history.pushState(null, "", address);
  addEventListener("popstate", () => location.search !== address.search && location.reload());
  openClass(id, load).catch((error) => show(<Waiting>{messageOf(error)}</Waiting>));
}

async function create(project: Project): Promise<void> {
  if (!keepNothing.peek()) return enter(await storeClass(project));
  const loaded = holdInMemory(project);
  // Or the Back button would bring the class back for whoever sits down next.
  addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
  enter(loaded.store.id, async () => loaded);
}

async function openClass(id: string, load: () => Promise<Loaded>): Promise<void> {
  const elsewhere = "This class is open in another tab. It will open here when you close that one.";
  await lockClass(id, () => show(<Waiting>{elsewhere}</Waiting>));
  show(<Waiting>Opening the class…</Waiting>);
  const open = await OpenClass.load(await load());
  const work = new ClassWork(open);
  work.begin();
  show(<ClassApp open={open} work={work} />);
  listenForUndo(open);
  acceptFilesAnywhere((files) => {
    goTo("pile");
    return work.addFiles(files);
  });
  addEventListener("beforeunload", (event) => {
    const typing = document.querySelector("[data-typing=true]");
    const onlyHere = !open.store.lasts && open.changed.value;
    if (typing || work.busy || saveFailure.value || onlyHere) event.preventDefault();
  });
  // A class that has been read needs no engines. A failure is reported by the first page that does.
  await until(() => work.hasUnread.value);
  draftModels().catch(() => {});
}

const id = new URLSearchParams(location.search).get("class");
if (!isSecureContext) {
  show(<Waiting>Browsers keep classes safe only on a site whose address starts https.</Waiting>);
} else {
  // A failure is reported by whatever needs Python first.
  inWorker((api) => api.warm()).then(
    () => document.documentElement.setAttribute("data-python", "ready"),
    () => {},
  );
  if (id) enter(id);
  else show(<ClassList onOpen={enter} onCreate={create} />);
}
