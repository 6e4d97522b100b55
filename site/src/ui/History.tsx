import { Redo2, Undo2 } from "lucide-preact";
import { IconButton } from "./controls";

export interface Undoable {
  readonly canUndo: boolean;
  readonly canRedo: boolean;
  undo(): void;
  redo(): void;
}

export function HistoryButtons({ history }: { history: Undoable }) {
  const { canUndo, canRedo } = history;
  if (!canUndo && !canRedo) return null;
  return (
    <div class="history">
      <IconButton icon={Undo2} label="Undo" disabled={!canUndo} onClick={() => history.undo()} />
      <IconButton icon={Redo2} label="Redo" disabled={!canRedo} onClick={() => history.redo()} />
    </div>
  );
}

/** A listener that captures comes first, and keeps the keys from any other. */
export function listenForUndo(history: Undoable, options?: AddEventListenerOptions): void {
  const onKeyDown = (event: KeyboardEvent) => {
    const key = event.key.toLowerCase();
    // A field that is being typed in has its own undo.
    const typing = event.target instanceof HTMLElement && event.target.dataset.typing === "true";
    if (typing || !(event.ctrlKey || event.metaKey) || (key !== "z" && key !== "y")) return;
    event.preventDefault();
    event.stopImmediatePropagation();
    if (key === "y" || event.shiftKey) history.redo();
    else history.undo();
  };
  addEventListener("keydown", onKeyDown, options);
}
