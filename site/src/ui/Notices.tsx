import { CircleAlert, TriangleAlert, X } from "lucide-preact";
import { notices, refusedFiles } from "../state/problems";
import { review } from "../state/review";
import { status } from "../state/status";
import { pages, removePage } from "../state/work";
import { IconButton } from "./controls";
import { Dismissible, ReaderOffer } from "./messages";

export function Notices() {
  const failed = pages.value.filter((page) => page.failure.value);
  // Until every page is in, a warning of missing pages would be a false alarm.
  const whole = pages.value.every((page) => page.reading.value || page.failure.value);
  const warnings = (whole && review.value?.script.warnings) || [];
  return (
    <div class="notices">
      <ReaderOffer status={status} />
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
