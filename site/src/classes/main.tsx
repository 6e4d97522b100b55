/** The list of classes, or with `?class=ID` one class. A page load has one class at most. */

import { type ComponentChild, render } from "preact";
import { messageOf } from "../common/async";
import { draftModels } from "../state/readers";
import { acceptFilesAnywhere } from "../ui/file-events";
import { listenForUndo } from "../ui/History";
import { OpenClass } from "./open-class";
import { saveFailure } from "./saving";
import { lockClass } from "./storage";
import { ClassApp, Waiting } from "./ui/ClassApp";
import { ClassList } from "./ui/ClassList";
import { goTo } from "./ui/place";
import { ClassWork } from "./work";
import "../styles/index.css";
import "../styles/classes.css";
import "../styles/marking.css";

const show = (screen: ComponentChild) =>
  render(screen, document.getElementById("app") as HTMLElement);

async function openClass(id: string): Promise<void> {
  const elsewhere = "This class is open in another tab. It will open here when you close that one.";
  await lockClass(id, () => show(<Waiting>{elsewhere}</Waiting>));
  show(<Waiting>Opening the class…</Waiting>);
  const open = await OpenClass.load(id);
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
    if (typing || work.busy || saveFailure.value) event.preventDefault();
  });
  // A failure is reported by the first page that needs the models.
  draftModels().catch(() => {});
}

const id = new URLSearchParams(location.search).get("class");
if (!isSecureContext) {
  show(<Waiting>Browsers keep classes safe only on a site whose address starts https.</Waiting>);
} else if (id) {
  openClass(id).catch((error) => show(<Waiting>{messageOf(error)}</Waiting>));
} else {
  show(<ClassList />);
}
