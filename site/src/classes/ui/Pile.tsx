/** The pile as a grid with a row for each script, to be put right before anything is read. */

import { ArrowUpToLine, FolderOpen, Plus, ScanText, Scissors, Trash2 } from "lucide-preact";
import { useState } from "preact/hooks";
import { count } from "../../common/wording";
import { SCAN_TYPES } from "../../files/scan";
import type { Cut, PilePage } from "../../python/types.generated";
import { Careful } from "../../ui/Careful";
import { Button, FileButton, IconButton } from "../../ui/controls";
import { Faults } from "../../ui/Flags";
import { brightened } from "../../ui/Ink";
import type { OpenClass } from "../open-class";
import type { Row } from "../rows";
import { PageDialog } from "./PageDialog";
import { Steady, useWhenNear, Warning } from "./parts";
import { goTo, numberOf, type StepProps } from "./place";
import { Reading } from "./Reading";

const DRAGGED_PAGE = "application/x-inkpair-page";

export function Pile({ open, work }: StepProps) {
  const { rows, classroom } = open.shown.value;
  const [chosen, choose] = useState<string>();
  const add = (files: File[]) => work.addFiles(files);
  const start = () => {
    open.start();
    goTo("names");
  };
  return (
    <>
      <div class={rows.length > 0 ? "view-bar" : "first-scans"}>
        {rows.length === 0 && (
          <p>Add the class’s scans: one long PDF, a file for each student, or photographs.</p>
        )}
        <div class="buttons">
          <FileButton
            icon={Plus}
            class={rows.length > 0 ? "plain" : "primary"}
            accept={SCAN_TYPES}
            multiple
            onFiles={add}
          >
            Add scans
          </FileButton>
          <FileButton icon={FolderOpen} class="plain" accept={SCAN_TYPES} folder onFiles={add}>
            Add a folder
          </FileButton>
        </div>
        {rows.length > 0 && <Cutter open={open} work={work} />}
        {rows.length > 0 && !open.started.value && (
          <div class="downloads">
            <Button kind="primary" icon={ScanText} onClick={start}>
              Read {count(rows.length, "script")}
            </Button>
          </div>
        )}
      </div>
      <Reading open={open} work={work} />
      {classroom.errors.length > 0 && (
        <Warning text={classroom.errors.join(" ")}>
          <Button onClick={() => open.act("clear_errors")}>Dismiss</Button>
        </Warning>
      )}
      <ol class="stack" aria-label="Scripts">
        {rows.map((row) => (
          <Steady key={row.id} on={[row]}>
            <ScriptRow open={open} work={work} row={row} choose={choose} />
          </Steady>
        ))}
      </ol>
      {rows.length > 0 && <Careful />}
      {chosen && <PageDialog open={open} work={work} pageId={chosen} choose={choose} />}
    </>
  );
}

function Cutter({ open, work }: StepProps) {
  const { blank } = work.setup.value;
  const [picked, setHow] = useState<Cut>("blank");
  const how = picked === "blank" && !blank ? "count" : picked;
  const [pages, setPages] = useState("");
  const submit = (event: Event) => {
    event.preventDefault();
    void work.cut(how, Number(pages));
  };
  return (
    <form class="cutter" onSubmit={submit}>
      <select
        aria-label="How to split the pile"
        value={how}
        onChange={(event) => setHow(event.currentTarget.value as Cut)}
      >
        {blank && <option value="blank">By the blank’s pages</option>}
        <option value="count">By number of pages</option>
        <option value="first-pages">At each first page</option>
        <option value="file">By file</option>
      </select>
      {how === "count" && (
        <input
          type="number"
          aria-label="Pages in a script"
          placeholder="Pages"
          min={1}
          max={open.pile.value.length}
          required
          value={pages}
          onInput={(event) => setPages(event.currentTarget.value)}
        />
      )}
      <button type="submit" class="button plain">
        <Scissors aria-hidden />
        Split the pile
      </button>
    </form>
  );
}

interface RowProps extends StepProps {
  row: Row;
  choose: (page: string) => void;
}

function ScriptRow({ open, work, row, choose }: RowProps) {
  const [unfolded, setUnfolded] = useState(false);
  const { pages, name, marks } = row.stored;
  const title = numberOf(row);
  const join = () => {
    const before = open.shown.peek().rows[row.place - 1];
    if (before) void open.act("join_scripts", before.id, row.id);
  };
  const folded = pages.filter((page) => page.folded).length;
  const remove = () => {
    if (marks.length === 0 || confirm(`${title} has marks. Remove it all the same?`)) {
      void open.act("remove_script", row.id);
    }
  };
  return (
    <li class="card script-row" aria-label={title} {...dropTarget(open, row, pages.length)}>
      <header>
        <h2>{title}</h2>
        <p class="aside">{row.match.name ?? (/^Script \d+$/.test(name) ? "" : name)}</p>
        <div class="tools">
          <IconButton
            icon={ArrowUpToLine}
            label={`Join ${title} to the one before`}
            disabled={row.place === 0}
            onClick={join}
          />
          <FileButton
            icon={Plus}
            class="icon-button"
            accept={SCAN_TYPES}
            multiple
            onFiles={(files) => work.addFiles(files, { script: row.id })}
          >
            <span class="unseen">Add pages to {title}</span>
          </FileButton>
          <IconButton icon={Trash2} label={`Remove ${title}`} onClick={remove} />
        </div>
      </header>
      <div class="leaves">
        {pages.map(
          (page, index) =>
            (unfolded || !page.folded) && (
              <Leaf
                key={page.id}
                open={open}
                row={row}
                stored={page}
                index={index}
                choose={choose}
              />
            ),
        )}
        {folded > 0 && (
          <button
            type="button"
            class="link"
            aria-expanded={unfolded}
            onClick={() => setUnfolded(!unfolded)}
          >
            {folded} folded away
          </button>
        )}
      </div>
      {row.pile_warnings.length > 0 && (
        <Warning text={row.pile_warnings.join(" ")}>
          <Button onClick={() => open.act("accept_pages", row.id)}>It is whole</Button>
        </Warning>
      )}
      {row.rescan.map((text) => (
        <Warning key={text} text={text} />
      ))}
    </li>
  );
}

type LeafProps = Omit<RowProps, "work"> & { stored: PilePage; index: number };

function Leaf({ open, row, stored, index, choose }: LeafProps) {
  const page = open.page(stored);
  // Until its glance, which draws it anyway, a page stays an empty sheet.
  const seen = stored.fingerprint !== null;
  const button = useWhenNear<HTMLButtonElement>(
    () => (seen ? page.fetchThumbnail() : undefined),
    seen && `${page.id} ${page.facing}`,
  );
  const picture = page.thumbnail.value;
  return (
    <button
      ref={button}
      type="button"
      class={stored.folded || page.isEmpty ? "leaf folded" : "leaf"}
      aria-label={`Page ${index + 1} of ${numberOf(row)}`}
      title={stored.name}
      data-page={stored.id}
      draggable
      onDragStart={(event) => event.dataTransfer?.setData(DRAGGED_PAGE, stored.id)}
      {...dropTarget(open, row, index)}
      onClick={() => choose(stored.id)}
    >
      {picture && <img src={picture.url} alt="" style={brightened(picture)} draggable={false} />}
      <span class="page-number">{index + 1}</span>
      <span class="flags">
        {page.failure.value && <span class="flag unread">Not read</span>}
        <Faults page={page} />
      </span>
    </button>
  );
}

function dropTarget(open: OpenClass, row: Row, place: number) {
  return {
    onDragOver(event: DragEvent) {
      if (event.dataTransfer?.types.includes(DRAGGED_PAGE)) event.preventDefault();
    },
    onDrop(event: DragEvent) {
      const page = event.dataTransfer?.getData(DRAGGED_PAGE);
      if (!page) return;
      event.preventDefault();
      event.stopPropagation();
      void open.act("move_page", page, row.id, place);
    },
  };
}
