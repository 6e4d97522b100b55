import { Users } from "lucide-preact";
import { status } from "../state/status";
import { changeSetup, history, pages, setup } from "../state/work";
import { AddScans } from "./AddScans";
import { Careful } from "./Careful";
import { DropVeil, Masthead } from "./Frame";
import { HistoryButtons } from "./History";
import { Notices } from "./Notices";
import { PageStrip } from "./PageStrip";
import { DownloadJson, Results } from "./Results";
import { StatusLine } from "./StatusLine";
import { SetupPanel } from "./setup/SetupPanel";
import { Points, Welcome } from "./Welcome";

/** The controls stay in one place in the tree, so that none loses focus when the first page comes. */
export function App() {
  const started = pages.value.length > 0;
  return (
    <div class={started ? "app started" : "app"}>
      <Masthead>
        <a class="button quiet" href="classes.html">
          <Users aria-hidden />
          Mark a class
        </a>
        <HistoryButtons history={history} />
      </Masthead>
      <main class="desk">
        {started ? <h1 class="unseen">Your script</h1> : <Welcome />}
        <section class="intake" aria-label="Scans">
          <AddScans started={started} />
          <Careful />
          <SetupPanel setup={setup.value} onChange={changeSetup} />
          {started && <PageStrip />}
        </section>
        <section class="outcome" aria-label="Results">
          <div class="progress-row">
            <StatusLine status={status} pages={pages} />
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
