import { LockKeyhole } from "lucide-preact";
import { pages } from "../state/work";
import { AddScans } from "./AddScans";
import { Careful } from "./Careful";
import { draggingFiles } from "./file-events";
import { HistoryButtons } from "./History";
import logo from "./logo.svg";
import { Notices } from "./Notices";
import { PageStrip } from "./PageStrip";
import { DownloadJson, Results } from "./Results";
import { StatusLine } from "./StatusLine";
import { Points, Welcome } from "./Welcome";

/** The controls stay in one place in the tree, so that none loses focus when the first page comes. */
export function App() {
  const started = pages.value.length > 0;
  return (
    <div class={started ? "app started" : "app"}>
      <header class="masthead">
        <span class="brand">
          <img src={logo} alt="" width="28" height="28" />
          Inkpair
        </span>
        <span class="promise">
          <LockKeyhole aria-hidden />
          Scans stay on this device
        </span>
        <HistoryButtons />
      </header>
      <main class="desk">
        {started ? <h1 class="unseen">Your script</h1> : <Welcome />}
        <section class="intake" aria-label="Scans">
          <AddScans started={started} />
          <Careful />
          {started && <PageStrip />}
        </section>
        <section class="outcome" aria-label="Results">
          <div class="progress-row">
            <StatusLine />
            <DownloadJson />
          </div>
          <Notices />
          {started && <Results />}
        </section>
        {!started && <Points />}
      </main>
      <DropVeil />
    </div>
  );
}

function DropVeil() {
  return draggingFiles.value ? <div class="drop-veil">Drop the pages here</div> : null;
}
