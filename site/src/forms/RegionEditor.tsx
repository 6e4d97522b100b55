import { useSignal } from "@preact/signals";
import { Check, Download, Plus, SquareDashedMousePointer, ZoomIn, ZoomOut } from "lucide-preact";
import { useEffect, useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { messageOf } from "../common/async";
import type { Blank } from "../python/types.generated";
import { unsavedBlank } from "../state/setup";
import { Button, IconButton } from "../ui/controls";
import { Dialog } from "../ui/Dialog";
import { HistoryButtons, listenForUndo } from "../ui/History";
import { languageOf } from "../ui/language";
import { Dismissible } from "../ui/messages";
import { describeRegion, saveLayout } from "./blanks";
import { FieldForm } from "./FieldForm";
import { KINDS, nameOf } from "./fields";
import { keyOf, Layout } from "./layout";
import { Sheet } from "./Sheet";

const ZOOM = { step: 1.5, steps: 3 };

interface EditorProps {
  blank: Blank;
  /** However it is closed, the changes are kept. With none, this is given `blank` itself. */
  onDone: (edited: Blank) => void;
}

export function RegionEditor({ blank, onDone }: EditorProps) {
  const layout = useMemo(() => new Layout(blank, describeRegion), [blank]);
  const problems = useSignal<readonly string[]>([]);
  const saved = useRef(layout.history.present.peek());
  const sheets = useRef<HTMLDivElement>(null);
  const [zoom, setZoom] = useState(0);
  const isUnsaved = () => layout.history.present.peek() !== saved.current;
  useOwnKeys(layout, isUnsaved);
  useFocusOnSelection(layout, sheets);

  const report = (error: unknown) => {
    problems.value = [messageOf(error)];
  };
  const save = async () => {
    const present = layout.history.present.peek();
    await saveLayout(layout.result);
    saved.current = present;
  };
  const done = () => {
    const edited = layout.result;
    if (edited !== blank && isUnsaved()) unsavedBlank.value = edited;
    onDone(edited);
  };
  const add = () => sheets.current && layout.addRegion(...whereToAdd(layout, sheets.current));
  const toggleDrawing = () => {
    layout.drawing.value = !layout.drawing.value;
  };
  const actions = (
    <>
      <Button icon={Download} onClick={() => save().catch(report)}>
        Save layout
      </Button>
      <Button kind="primary" icon={Check} onClick={done}>
        Done
      </Button>
    </>
  );
  const selected = layout.selected.value;
  return (
    <Dialog title="Answer regions" class="region-editor" actions={actions} onClose={done}>
      <div class="region-tools">
        <Button
          icon={SquareDashedMousePointer}
          pressed={layout.drawing.value}
          onClick={toggleDrawing}
        >
          Draw
        </Button>
        <Button icon={Plus} onClick={() => add()?.catch(report)}>
          Add a region
        </Button>
        <IconButton
          icon={ZoomOut}
          label="Zoom out"
          disabled={zoom === 0}
          onClick={() => setZoom(zoom - 1)}
        />
        <IconButton
          icon={ZoomIn}
          label="Zoom in"
          disabled={zoom === ZOOM.steps}
          onClick={() => setZoom(zoom + 1)}
        />
        <HistoryButtons history={layout.history} />
        <Dismissible messages={problems} />
      </div>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it. */}
      <div ref={sheets} class="blank-pages" tabIndex={0} style={{ "--zoom": ZOOM.step ** zoom }}>
        {layout.pages.map((page, index) => (
          <Sheet key={index} layout={layout} index={index} page={page} onProblem={report} />
        ))}
      </div>
      <aside class="region-panel form" aria-label={selected ? "This region" : "All regions"}>
        {selected ? (
          <FieldForm
            layout={layout}
            place={{ ...selected.place, option: undefined }}
            field={selected.field}
          />
        ) : (
          <RegionList layout={layout} />
        )}
        <p id="region-keys" class="region-keys">
          <kbd>Arrows</kbd> move a region, and with <kbd>Shift</kbd> resize it. <kbd>Enter</kbd>{" "}
          names it, <kbd>Esc</kbd> comes back, and <kbd>Delete</kbd> removes it.
        </p>
      </aside>
    </Dialog>
  );
}

function RegionList({ layout }: { layout: Layout }) {
  return (
    <>
      <p>
        Each box is where an answer will be looked for. Choose one to change it, or draw one that is
        missing.
      </p>
      {layout.pages.map(({ fields }, page) => (
        <section key={page} class="region-list">
          <h3>Page {page + 1}</h3>
          {fields.length === 0 && <p>No regions.</p>}
          {fields.map((field, index) => (
            <button key={index} type="button" onClick={() => layout.select({ page, field: index })}>
              <span lang={languageOf(field.question)}>{nameOf(field)}</span>
              <small>{KINDS[field.kind]}</small>
            </button>
          ))}
        </section>
      ))}
    </>
  );
}

/** Under the selected region, or else in the middle of what is on show. */
function whereToAdd(layout: Layout, sheets: HTMLElement): [page: number, top: number] {
  const selected = layout.selected.peek();
  if (selected) return [selected.place.page, selected.field.box[3]];
  const view = sheets.getBoundingClientRect();
  const middle = (view.top + view.bottom) / 2;
  const frames = [...sheets.children].map((sheet) => sheet.getBoundingClientRect());
  const page = Math.max(
    frames.findLastIndex(({ top }) => top <= middle),
    0,
  );
  const { top, height } = frames[page] ?? view;
  return [page, ((middle - top) / height) * (layout.pages[page]?.height ?? 0)];
}

/** Undo is the editor's while it is open, and Escape steps back before it closes anything. */
function useOwnKeys(layout: Layout, isUnsaved: () => boolean): void {
  useEffect(() => {
    const open = new AbortController();
    const options = { signal: open.signal, capture: true };
    const stepBack = (event: KeyboardEvent) => {
      const place = layout.selected.peek()?.place;
      if (event.key !== "Escape" || !(place || layout.drawing.peek())) return;
      event.preventDefault();
      if (layout.drawing.peek()) layout.drawing.value = false;
      else if (place && isInPanel()) document.getElementById(`region-${keyOf(place)}`)?.focus();
      else layout.select(undefined);
    };
    listenForUndo(layout.history, options);
    addEventListener("keydown", stepBack, options);
    addEventListener("beforeunload", (event) => isUnsaved() && event.preventDefault(), options);
    return () => open.abort();
  }, [layout]);
}

/** The keys work on whatever was just selected, unless its form is being filled in. */
function useFocusOnSelection(layout: Layout, sheets: { current: HTMLElement | null }): void {
  const place = layout.selected.value?.place;
  const key = place && keyOf(place);
  useLayoutEffect(() => {
    const region = document.getElementById(`region-${key}`);
    if (!isInPanel()) (region ?? sheets.current)?.focus({ preventScroll: true });
    // Not under a pointer that is down on it, which would then drag it.
    if (!region?.matches(":hover")) region?.scrollIntoView({ block: "nearest", inline: "nearest" });
  }, [key, layout.chosen.value]);
}

function isInPanel(): boolean {
  return document.activeElement?.closest(".region-panel") != null;
}
