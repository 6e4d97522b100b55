import { Download } from "lucide-preact";
import { download } from "../state/exports";
import { review } from "../state/review";
import { show, type View, view } from "../state/selection";
import { failures } from "../state/status";
import { pages } from "../state/work";
import { Button } from "./controls";
import { PagesView } from "./pages/PagesView";
import { PairsView } from "./pairs/PairsView";
import { TextView } from "./TextView";

const VIEWS: Record<View, string> = {
  pairs: "Pairs",
  pages: "Pages",
  raw: "Raw text",
  json: "JSON",
};

export function DownloadJson() {
  if (pages.value.length + failures.value.length === 0) return null;
  const anything = review.value?.read.length || failures.value.length;
  return (
    <Button kind="primary" icon={Download} disabled={!anything} onClick={() => download("json")}>
      Download JSON
    </Button>
  );
}

export function Results() {
  return (
    <>
      <nav class="views" aria-label="Views">
        {(Object.keys(VIEWS) as View[]).map((each) => (
          <button
            key={each}
            type="button"
            aria-pressed={view.value === each}
            onClick={() => show(each)}
          >
            {VIEWS[each]}
          </button>
        ))}
      </nav>
      <CurrentView />
    </>
  );
}

function CurrentView() {
  const reviewed = review.value;
  if (!reviewed?.read.length)
    return <p class="empty">The pairs will appear here as pages are read.</p>;
  if (view.value === "pairs") return <PairsView review={reviewed} />;
  if (view.value === "pages") return <PagesView review={reviewed} />;
  return <TextView key={view.value} format={view.value} review={reviewed} />;
}
