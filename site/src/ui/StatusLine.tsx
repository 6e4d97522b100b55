import type { ReadonlySignal } from "@preact/signals";
import { CircleCheck, CirclePause, LoaderCircle } from "lucide-preact";
import { useEffect, useState } from "preact/hooks";
import type { ScriptPage } from "../state/page";
import type { Status } from "../state/progress";
import { setStopped } from "../state/queue";
import { Button } from "./controls";

const ICONS = {
  idle: undefined,
  busy: Spinner,
  "needs-reader": CirclePause,
  stopped: CirclePause,
  finished: CircleCheck,
};

/** Milliseconds. A CSS animation draws every frame, on cores that the reading needs. */
const TICK = 400;

function Spinner() {
  const [ticks, setTicks] = useState(0);
  useEffect(() => {
    if (matchMedia("(prefers-reduced-motion)").matches) return;
    const timer = setInterval(() => setTicks((before) => before + 1), TICK);
    return () => clearInterval(timer);
  }, []);
  return <LoaderCircle aria-hidden style={{ rotate: `${ticks * 45}deg` }} />;
}

interface StatusProps {
  status: ReadonlySignal<Status>;
  /** Those that "Cancel" stops. */
  pages: ReadonlySignal<readonly ScriptPage[]>;
}

export function StatusLine({ status, pages }: StatusProps) {
  const { state, text } = status.value;
  const Icon = ICONS[state];
  const stop = (stopped: boolean) => () => setStopped(pages.value, stopped);
  return (
    <div class={`status ${state}`}>
      {Icon && <Icon aria-hidden />}
      <p role="status">{text}</p>
      {state === "busy" && pages.value.length > 0 && (
        <Button kind="quiet" onClick={stop(true)}>
          Cancel
        </Button>
      )}
      {state === "stopped" && (
        <Button kind="quiet" onClick={stop(false)}>
          Resume
        </Button>
      )}
    </div>
  );
}
