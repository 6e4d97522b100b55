import { Camera, Plus } from "lucide-preact";
import firstSample from "../../../samples/handwritten/page-1.jpg";
import secondSample from "../../../samples/handwritten/page-2.jpg";
import { fetchOwn } from "../common/site";
import { SCAN_TYPES } from "../files/scan";
import { addFiles } from "../state/intake";
import { Button, FileButton } from "./controls";

export function AddScans({ started }: { started: boolean }) {
  return (
    <div class="add-scans">
      {!started && (
        <div class="sheets" aria-hidden>
          <span />
          <span />
          <span />
        </div>
      )}
      <div class="buttons">
        <FileButton
          icon={Plus}
          class={started ? "plain" : "primary"}
          accept={SCAN_TYPES}
          multiple
          onFiles={addFiles}
        >
          Add scans
        </FileButton>
        <FileButton
          icon={Camera}
          class="plain camera"
          accept="image/*"
          capture="environment"
          onFiles={addFiles}
        >
          Take a photo
        </FileButton>
        {!started && <Button onClick={() => addFiles(fetchSample())}>Try a sample</Button>}
      </div>
      {!started && <p class="hint">Or drop or paste photos, PDFs or a zip anywhere on this page</p>}
    </div>
  );
}

function fetchSample(): Promise<File[]> {
  return Promise.all(
    [firstSample, secondSample].map(
      async (url, index) =>
        new File([await (await fetchOwn(url)).blob()], `sample-${index + 1}.jpg`),
    ),
  );
}
