import { Download } from "lucide-preact";
import { useState } from "preact/hooks";
import { Button } from "./controls";

/** `onDownload` reports its own failures. */
export function CorrectionsExport({ onDownload }: { onDownload: () => Promise<unknown> }) {
  const [busy, setBusy] = useState(false);
  const download = () => {
    setBusy(true);
    void onDownload().finally(() => setBusy(false));
  };
  return (
    <section class="training">
      <h2>Teach a reader your students’ writing</h2>
      <p>
        The lines that you corrected or confirmed, as strips of ink with their text, for training a
        reader of your own. The file holds students’ handwriting: look after it as you would their
        scripts.
      </p>
      <div class="buttons">
        <Button icon={Download} disabled={busy} onClick={download}>
          Download corrections
        </Button>
      </div>
    </section>
  );
}
