import { Download } from "lucide-preact";
import { download, exportErrors, exportText } from "../state/exports";
import type { Reviewed } from "../state/review";
import { Button } from "./controls";
import { useAnswer } from "./use-answer";

/** The body of a picture's data URL: thousands of characters that tell a reader nothing. */
const PICTURE = /(?<="data:image\/png;base64,)[^"]+/g;

export function TextView({ format, review }: { format: "raw" | "json"; review: Reviewed }) {
  const text = useAnswer(() => exportText(format), [review, exportErrors.value]);
  return (
    <>
      <div class="view-bar">
        <p>
          {format === "raw"
            ? "Every line as it was read, before your corrections."
            : "Everything, for other programs. Pictures are shortened here and whole in the file."}
        </p>
        {format === "raw" && (
          <Button icon={Download} onClick={() => download("raw")}>
            Download raw text
          </Button>
        )}
      </div>
      <pre class="text-view">{format === "json" ? text?.replace(PICTURE, "…") : text}</pre>
    </>
  );
}
