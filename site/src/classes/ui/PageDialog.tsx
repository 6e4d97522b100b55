import { ArrowLeft, ArrowRight, Eye, EyeOff, Replace, RotateCw, Scissors, X } from "lucide-preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { SCAN_TYPES } from "../../files/scan";
import { tryAgain } from "../../state/queue";
import { Button, FileButton, IconButton } from "../../ui/controls";
import { brightened } from "../../ui/Ink";
import type { ClassPage } from "../page";
import { useWhenNear, Warning } from "./parts";
import { numberOf, type StepProps } from "./place";

interface DialogProps extends StepProps {
  pageId: string;
  choose: (page: undefined) => void;
}

/** One page of the pile, large, with all that can be done to it. */
export function PageDialog({ open, work, pageId, choose }: DialogProps) {
  const dialog = useRef<HTMLDialogElement>(null);
  const { rows } = open.shown.value;
  const row = rows.find(({ stored }) => stored.pages.some(({ id }) => id === pageId));
  const index = row?.stored.pages.findIndex(({ id }) => id === pageId) ?? -1;
  const stored = row?.stored.pages[index];
  useLayoutEffect(() => (stored ? dialog.current?.showModal() : choose(undefined)), [!stored]);
  if (!row || !stored) return null;

  const page = open.page(stored);
  const close = () => dialog.current?.close();
  const onClose = () => {
    choose(undefined);
    // The browser would go back to the page's old button, which a move has taken away.
    document.querySelector<HTMLElement>(`[data-page="${CSS.escape(pageId)}"]`)?.focus();
  };
  const moveTo = (place: number) => open.act("move_page", pageId, row.id, place);
  return (
    <dialog ref={dialog} class="page-dialog" aria-labelledby="page-title" onClose={onClose}>
      <header>
        <h2 id="page-title">
          Page {index + 1} of {numberOf(row)}
        </h2>
        <IconButton icon={X} label="Close" onClick={close} />
      </header>
      <div class="page-tools">
        <p class="aside">{stored.name}</p>
        <Button
          icon={RotateCw}
          onClick={() => open.act("turn_page", pageId, page.facing - page.turns + 1)}
        >
          Rotate
        </Button>
        <Button icon={ArrowLeft} disabled={index === 0} onClick={() => moveTo(index - 1)}>
          Move earlier
        </Button>
        <Button
          icon={ArrowRight}
          disabled={index === row.stored.pages.length - 1}
          onClick={() => moveTo(index + 1)}
        >
          Move later
        </Button>
        <select
          aria-label="Move to the end of"
          value={row.id}
          onChange={({ currentTarget }) => {
            const home = rows.find(({ id }) => id === currentTarget.value);
            if (home) void open.act("move_page", pageId, home.id, home.stored.pages.length);
          }}
        >
          {rows.map((each) => (
            <option key={each.id} value={each.id}>
              {each === row ? "In" : "Move to"} {numberOf(each)}
            </option>
          ))}
        </select>
        <Button
          icon={Scissors}
          disabled={index === 0}
          onClick={() => open.act("split_off", pageId).then(close)}
        >
          Start a new script here
        </Button>
        <FileButton
          icon={Replace}
          class="plain"
          accept={SCAN_TYPES}
          onFiles={(files) => work.addFiles(files, { insteadOf: pageId }).then(close)}
        >
          Replace
        </FileButton>
        <Button
          icon={stored.folded ? Eye : EyeOff}
          onClick={() => open.act("fold_page", pageId, !stored.folded)}
        >
          {stored.folded ? "Unfold" : "Fold away"}
        </Button>
        {page.failure.value && (
          <Warning text={page.failure.value}>
            <Button onClick={() => tryAgain(page)}>Try again</Button>
          </Warning>
        )}
      </div>
      <WholePage page={page} />
    </dialog>
  );
}

export function WholePage({ page, label = page.name }: { page: ClassPage; label?: string }) {
  const frame = useWhenNear<HTMLDivElement>(() => page.fetchPicture(), page);
  const picture = page.picture.value ?? page.thumbnail.value;
  return (
    <div class="whole-page" ref={frame}>
      {picture && <img src={picture.url} alt={label} style={brightened(picture)} />}
    </div>
  );
}
