import { CircleAlert, Replace, TriangleAlert, X } from "lucide-preact";
import { messageOf } from "../common/async";
import { count } from "../common/wording";
import { openFiles } from "../files/open";
import { SCAN_TYPES } from "../files/scan";
import type { Concern } from "../python/types.generated";
import { ScriptPage } from "../state/page";
import { notices, notify, refusedFiles } from "../state/problems";
import { review } from "../state/review";
import { showPage } from "../state/selection";
import { status } from "../state/status";
import { textOf } from "../state/words";
import { pages, removePage, replacePage, unplacedOn } from "../state/work";
import { Button, FileButton, IconButton } from "./controls";
import { needsRescan } from "./Flags";
import { languageOf } from "./language";
import { Dismissible, ReaderOffer } from "./messages";
import { TAG_LOOKS } from "./pages/tags";

export function Notices() {
  const failed = pages.value.filter((page) => page.failure.value);
  const { concerns = [], read = [] } = review.value ?? {};
  // Until every page is in, a warning of missing pages would be a false alarm.
  const whole = pages.value.every((page) => page.reading.value || page.failure.value);
  return (
    <div class="notices">
      <ReaderOffer status={status} />
      <Dismissible messages={refusedFiles} />
      {failed.map((page) => (
        <div key={page.id} class="notice error" role="alert">
          <CircleAlert aria-hidden />
          <p>{page.failure.value}</p>
          <IconButton icon={X} label={`Remove ${page.name}`} onClick={() => removePage(page)} />
        </div>
      ))}
      <Dismissible messages={notices} />
      {read.map(({ page }) => (
        <Unplaced key={page.id} page={page} />
      ))}
      {concerns
        .filter((concern) => whole || concern.page !== null)
        .map((concern) => (
          <Warning
            key={`${concern.page} ${concern.text}`}
            concern={concern}
            page={read[concern.page ?? -1]?.page}
          />
        ))}
    </div>
  );
}

function Warning({ concern: { kind, text }, page }: { concern: Concern; page?: ScriptPage }) {
  return (
    <div class="notice warning">
      <TriangleAlert aria-hidden />
      <p>{text}</p>
      {page && (
        <Button kind="quiet" onClick={() => showPage(page)}>
          Show
        </Button>
      )}
      {page && needsRescan(kind) && (
        <FileButton
          icon={Replace}
          class="quiet"
          accept={SCAN_TYPES}
          onFiles={(files) => rescan(page, files).catch((error) => notify(messageOf(error)))}
        >
          Replace
        </FileButton>
      )}
    </div>
  );
}

async function rescan(page: ScriptPage, files: File[]): Promise<void> {
  const { opened, refused } = await openFiles(files);
  const fresh = opened.flat().map((source) => new ScriptPage(source));
  for (const message of refused) notify(message);
  if (fresh.length > 0) replacePage(page, fresh);
}

/** Corrections from before the page was read again, whose lines are now cut otherwise. */
function Unplaced({ page }: { page: ScriptPage }) {
  const changes = unplacedOn(page).map(({ change: { tag, words }, line }) => {
    const text = textOf(words ?? line.pieces.flatMap((piece) => piece.words));
    return tag ? `${TAG_LOOKS[tag].name}: ${text}` : text;
  });
  if (changes.length === 0) return null;
  return (
    <div class="notice warning">
      <TriangleAlert aria-hidden />
      <details>
        <summary>
          {page.name} was read again, and {count(changes.length, "correction")} found no line. Undo
          goes back.
        </summary>
        {changes.map((text, index) => (
          <p key={index} lang={languageOf(text)}>
            {text}
          </p>
        ))}
      </details>
    </div>
  );
}
