import type { ReadonlySignal, Signal } from "@preact/signals";
import { CircleAlert, Download, PenLine, X } from "lucide-preact";
import { megabytes } from "../common/wording";
import { sizeOf } from "../engines/models";
import type { Status } from "../state/progress";
import { catalogue, setCareful } from "../state/readers";
import { Button, IconButton } from "./controls";

export function Dismissible({ messages }: { messages: Signal<readonly string[]> }) {
  const dismiss = (message: string) => {
    messages.value = messages.value.filter((each) => each !== message);
  };
  return [...new Set(messages.value)].map((message) => (
    <div key={message} class="notice error" role="alert">
      <CircleAlert aria-hidden />
      <p>{message}</p>
      <IconButton icon={X} label="Dismiss" onClick={() => dismiss(message)} />
    </div>
  ));
}

/** On a site without PP-OCR, TrOCR is the only reader of handwriting. */
export function ReaderOffer({ status }: { status: ReadonlySignal<Status> }) {
  const manifest = catalogue.value?.trocr;
  if (status.value.state !== "needs-reader" || !manifest) return null;
  return (
    <div class="notice offer">
      <PenLine aria-hidden />
      <p>There is handwriting here that has not been read. It needs one download.</p>
      <Button kind="primary" icon={Download} onClick={() => setCareful(true)}>
        Get the handwriting reader ({megabytes(sizeOf(manifest))})
      </Button>
    </div>
  );
}
