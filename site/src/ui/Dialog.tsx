import { X } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useId, useLayoutEffect, useRef } from "preact/hooks";
import { IconButton } from "./controls";

interface DialogProps {
  title: string;
  class?: string;
  /** Buttons to stand beside the title, in place of "Close". */
  actions?: ComponentChildren;
  onClose: () => void;
  children: ComponentChildren;
}

/** A modal that is open for as long as it is rendered. */
export function Dialog({ title, class: look = "", actions, onClose, children }: DialogProps) {
  const dialog = useRef<HTMLDialogElement>(null);
  const id = useId();
  useLayoutEffect(() => {
    const opener = document.activeElement;
    dialog.current?.showModal();
    // The browser gives the focus back when a dialog is closed, and not when it is removed.
    return () => queueMicrotask(() => opener instanceof HTMLElement && opener.focus());
  }, []);
  return (
    <dialog ref={dialog} class={`dialog ${look}`} aria-labelledby={id} onClose={onClose}>
      <div class="dialog-head">
        <h2 id={id}>{title}</h2>
        {actions ?? <IconButton icon={X} label="Close" onClick={onClose} />}
      </div>
      {children}
    </dialog>
  );
}
