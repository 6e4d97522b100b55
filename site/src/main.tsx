import { effect } from "@preact/signals";
import { render } from "preact";
import { messageOf } from "./common/async";
import { hasUnsavedEdits } from "./state/exports";
import { addFiles } from "./state/intake";
import { notify } from "./state/problems";
import { keepReading } from "./state/queue";
import { draftModels, draftReady } from "./state/readers";
import { keepReviewing, review } from "./state/review";
import { history, pages, setup } from "./state/work";
import { App } from "./ui/App";
import { acceptFilesAnywhere } from "./ui/file-events";
import { listenForUndo } from "./ui/History";
import "./styles/index.css";

render(<App />, document.getElementById("app") as HTMLElement);
acceptFilesAnywhere(addFiles);
listenForUndo(history);
keepReading({
  pages,
  knownWords: () => review.peek()?.corrected_words ?? [],
  setup: () => setup.peek(),
});
keepReviewing();

draftModels().catch((error) => {
  notify(`Inkpair could not start: ${messageOf(error)}. Check your connection, and reload.`);
});

// For tests and the benchmark, which time a warm site.
effect(() => {
  if (draftReady.value && review.value) document.documentElement.dataset.engines = "ready";
});

addEventListener("beforeunload", (event) => {
  if (hasUnsavedEdits.value) event.preventDefault();
});
