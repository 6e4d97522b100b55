import type { Signal } from "@preact/signals";
import { CircleAlert, Download, PenLine, TriangleAlert, X } from "lucide-preact";
import { megabytes } from "../common/wording";
import { sizeOf } from "../engines/models";
import { notices, refusedFiles } from "../state/problems";
import { catalogue, setCareful } from "../state/readers";
import { review } from "../state/review";
import { status } from "../state/status";
import { pages, removePage } from "../state/work";
import { Button, IconButton } from "./controls";

export function Notices() {
  const failed = pages.value.filter((page) => page.failure.value);
  // Until every page is in, a warning of missing pages would be a false alarm.
  const whole = pages.value.every((page) => page.reading.value || page.failure.value);
  const warnings = (whole && review.value?.script.warnings) || [];
  return (
    <div class="notices">
      <ReaderOffer />
      <Dismissible messages={refusedFiles} />
      {failed.map((page) => (
        <div key={page.id} class="notice error" role="alert">
          <CircleAlert aria-hidden />
          <p>{page.failure.value}</p>
          <IconButton icon={X} label={`Remove ${page.name}`} onClick={() => removePage(page)} />
        </div>
      ))}
      <Dismissible messages={notices} />
      {warnings.map((warning) => (
        <div key={warning} class="notice warning">
          <TriangleAlert aria-hidden />
          <p>{warning}</p>
        </div>
      ))}
    </div>
  );
}

function Dismissible({ messages }: { messages: Signal<readonly string[]> }) {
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
function ReaderOffer() {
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
