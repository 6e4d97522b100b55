import { batch } from "@preact/signals";
import { ChevronLeft, ChevronRight, FilePlus2, RotateCw, Scissors, Trash2 } from "lucide-preact";
import { useEffect } from "preact/hooks";
import { messageOf } from "../common/async";
import { askForThumbnail } from "../state/intake";
import type { ScriptPage } from "../state/page";
import { notices, notify, refusedFiles } from "../state/problems";
import { needOf, setStopped, tryAgain } from "../state/queue";
import { show, showPage } from "../state/selection";
import { movePage, pages, removeAllPages, removePage, rotatePage, setup } from "../state/work";
import { Button, IconButton } from "./controls";
import { Faults } from "./Flags";
import { brightened } from "./Ink";

const DRAGGED_PAGE = "application/x-inkpair-page";

export function PageStrip() {
  const startAfresh = () =>
    batch(() => {
      removeAllPages();
      refusedFiles.value = [];
      notices.value = [];
      show("pairs");
    });
  return (
    <>
      <ol class="page-strip" aria-label="Order of pages">
        {pages.value.map((page, index) => (
          <Thumbnail key={page.id} page={page} index={index} />
        ))}
      </ol>
      <div class="other-work">
        <Button kind="quiet" icon={FilePlus2} onClick={startAfresh}>
          New script
        </Button>
        {pages.value.length > 1 && isSecureContext && (
          <Button kind="quiet" icon={Scissors} onClick={splitIntoScripts}>
            Split into scripts
          </Button>
        )}
      </div>
    </>
  );
}

/** The files turn out to be a pile, so they go to a new class. */
async function splitIntoScripts(): Promise<void> {
  const files = [
    ...new Map(pages.value.map(({ source }) => [source.fileId, source.file])).values(),
  ];
  const name = files[0]?.name.replace(/\.\w+$/, "") || "New class";
  try {
    const { addressOf, createEmptyClass } = await import("../classes/storage");
    location.assign(addressOf(await createEmptyClass(name, files, setup.value)));
  } catch (error) {
    notify(`The class could not be saved: ${messageOf(error)}`);
  }
}

function Thumbnail({ page, index }: { page: ScriptPage; index: number }) {
  useEffect(() => askForThumbnail(page), [page]);
  const picture = page.picture.value;
  const title = `page ${index + 1}`;
  return (
    <li
      class="thumbnail"
      draggable
      onDragStart={(event) => event.dataTransfer?.setData(DRAGGED_PAGE, String(index))}
      onDragOver={(event) =>
        event.dataTransfer?.types.includes(DRAGGED_PAGE) && event.preventDefault()
      }
      onDrop={(event) => dropOn(index, event)}
    >
      <button
        type="button"
        class="sheet"
        aria-label={`Show ${title}`}
        onClick={() => showPage(page)}
      >
        {picture && (
          <img
            src={picture.url}
            alt=""
            style={brightened(picture)}
            loading="lazy"
            decoding="async"
            draggable={false}
          />
        )}
        <span class="page-number">{index + 1}</span>
      </button>
      <p class="name" title={page.name}>
        {page.name}
      </p>
      <Progress page={page} title={title} />
      <div class="tools">
        <IconButton
          icon={ChevronLeft}
          label={`Move ${title} earlier`}
          disabled={index === 0}
          onClick={() => movePage(page, index - 1)}
        />
        <IconButton
          icon={ChevronRight}
          label={`Move ${title} later`}
          disabled={index === pages.value.length - 1}
          onClick={() => movePage(page, index + 1)}
        />
        <IconButton icon={RotateCw} label={`Rotate ${title}`} onClick={() => rotatePage(page)} />
        <IconButton icon={Trash2} label={`Remove ${title}`} onClick={() => removePage(page)} />
      </div>
    </li>
  );
}

function dropOn(index: number, event: DragEvent): void {
  const from = event.dataTransfer?.getData(DRAGGED_PAGE);
  const dragged = from ? pages.value[Number(from)] : undefined;
  if (!dragged) return;
  event.preventDefault();
  if (Number(from) !== index) movePage(dragged, index);
}

function Progress({ page, title }: { page: ScriptPage; title: string }) {
  const task = page.task.value;
  const stopped = page.stopped.value;
  const need = needOf(page);
  return (
    <div class={page.failure.value ? "stage failed" : "stage"}>
      <span>{stageOf(page)}</span>
      <Faults page={page} />
      {need && need !== "reader" && (
        <button
          type="button"
          class="link"
          aria-label={`${stopped ? "Resume" : "Cancel"} ${title}`}
          onClick={() => setStopped([page], !stopped)}
        >
          {stopped ? "Resume" : "Cancel"}
        </button>
      )}
      {page.failure.value && (
        <button type="button" class="link" onClick={() => tryAgain(page)}>
          Try again
        </button>
      )}
      {task && !stopped && (
        <progress aria-label={`Progress on ${title}`} value={page.progress.value ?? 0} />
      )}
    </div>
  );
}

function stageOf(page: ScriptPage): string {
  const need = needOf(page);
  if (page.failure.value) return "Could not be read";
  if (page.isEmpty) return "Nothing written";
  if (!need) return page.reread.value ? "Read carefully" : "Read";
  if (need === "reader") return "Needs the reader";
  if (page.stopped.value) return "Stopped";
  if (page.task.value) return need === "draft" ? "Reading" : "Second look";
  return need === "draft" ? "Waiting" : "First reading in";
}
