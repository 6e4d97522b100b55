/** What several of a class's screens share. */

import { TriangleAlert } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useEffect, useId, useMemo, useRef, useState } from "preact/hooks";
import { messageOf } from "../../common/async";
import type { Crop } from "../../python/types.generated";
import { notify } from "../../state/problems";
import { Ink } from "../../ui/Ink";
import type { Row } from "../rows";

interface FieldProps {
  label: string;
  value: string;
  /** Called on leaving the field. If it rejects, the typing stays, with the reason beside it. */
  onCommit: (text: string) => Promise<void>;
  class?: string;
  placeholder?: string;
  multiline?: boolean;
  inputMode?: "decimal";
  onKeyDown?: (event: KeyboardEvent) => void;
}

/** Text that Python holds. What is being typed is never overwritten by a reading that lands. */
export function Field({ label, value, onCommit, multiline, onKeyDown, ...others }: FieldProps) {
  const [typed, setTyped] = useState<{ text: string; sent?: true }>();
  const [problem, setProblem] = useState<string>();
  const problemId = useId();

  const commit = async (field: HTMLInputElement | HTMLTextAreaElement) => {
    if (!typed || typed.sent) return;
    const sent = { text: field.value, sent: true } as const;
    setTyped(sent);
    try {
      await onCommit(sent.text);
      setTyped((now) => (now === sent ? undefined : now));
    } catch (error) {
      setTyped({ text: sent.text });
      setProblem(messageOf(error));
      if (!field.isConnected) notify(messageOf(error));
      else if (!document.activeElement?.matches("[data-typing=true]")) field.select();
    }
  };
  type FieldEvent = { currentTarget: HTMLInputElement | HTMLTextAreaElement };
  const props = {
    ...others,
    "aria-label": label,
    "aria-invalid": problem !== undefined,
    "aria-describedby": problem && problemId,
    "data-typing": typed !== undefined && !typed.sent,
    value: typed?.text ?? value,
    autocomplete: "off",
    onInput({ currentTarget }: FieldEvent) {
      setTyped({ text: currentTarget.value });
      setProblem(undefined);
    },
    onBlur: ({ currentTarget }: FieldEvent) => commit(currentTarget),
    onKeyDown(event: KeyboardEvent & FieldEvent) {
      if (event.isComposing) return;
      if (event.key === "Escape") {
        setTyped(undefined);
        setProblem(undefined);
      } else if (onKeyDown) onKeyDown(event);
      else if (event.key === "Enter" && !multiline) void commit(event.currentTarget);
    },
  };
  return (
    <>
      {multiline ? (
        <textarea {...props} rows={1} spellcheck={false} autocapitalize="off" autocorrect="off" />
      ) : (
        <input {...props} type="text" />
      )}
      {problem && (
        <p id={problemId} class="problem" role="alert">
          {problem}
        </p>
      )}
    </>
  );
}

/** Part of a page that has been read. Its picture is fetched when it comes near the screen. */
export function CropInk({ row, crop, label }: { row: Row; crop: Crop; label: string }) {
  const page = row.pages[crop.page];
  const frame = useWhenNear<HTMLDivElement>(() => page?.fetchPicture(), page);
  const reading = page?.reading.value;
  const [left, top, right, bottom] = crop.box;
  const { width = 1, height = 1 } = reading ?? {};
  const box = [left * width, top * height, right * width, bottom * height] as const;
  return (
    <div class="crop" ref={frame}>
      {page && reading && <Ink read={{ page, reading }} box={box} label={label} />}
    </div>
  );
}

/** A picture that cannot be drawn is reported when its page is read, so not here. */
export function useWhenNear<T extends Element>(draw: () => Promise<void> | undefined, of: unknown) {
  const element = useRef<T>(null);
  useEffect(() => {
    const watcher = new IntersectionObserver(
      (seen) => seen.some((each) => each.isIntersecting) && draw()?.catch(() => {}),
      { rootMargin: "100%" },
    );
    if (element.current) watcher.observe(element.current);
    return () => watcher.disconnect();
  }, [of]);
  return element;
}

/** Draws its children again only when one of `on` changes, so an edit costs one card of 300. */
export function Steady({ on, children }: { on: readonly unknown[]; children: ComponentChildren }) {
  return useMemo(() => children, on);
}

export function Warning({ text, children }: { text: string; children?: ComponentChildren }) {
  return (
    <div class="notice warning">
      <TriangleAlert aria-hidden />
      <p>{text}</p>
      {children}
    </div>
  );
}

/** Runs slow work from a button, with any failure put in a notice. */
export function useTask(): [busy: boolean, run: (task: () => Promise<unknown>) => void] {
  const [running, setRunning] = useState(0);
  const run = (task: () => Promise<unknown>) => {
    setRunning((before) => before + 1);
    task()
      .catch((error) => notify(messageOf(error)))
      .finally(() => setRunning((before) => before - 1));
  };
  return [running > 0, run];
}
