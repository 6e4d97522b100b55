import { CircleCheck, CirclePause, LoaderCircle } from "lucide-preact";
import { setStopped } from "../state/queue";
import { status } from "../state/status";
import { pages } from "../state/work";
import { Button } from "./controls";

const ICONS = {
  idle: undefined,
  busy: LoaderCircle,
  "needs-reader": CirclePause,
  stopped: CirclePause,
  finished: CircleCheck,
};

export function StatusLine() {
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
