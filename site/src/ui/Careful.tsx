import { megabytes, percent } from "../common/wording";
import { sizeOf } from "../engines/models";
import { trocrKept } from "../offline/readiness";
import {
  careful,
  catalogue,
  setCareful,
  trocr,
  trocrBackend,
  trocrProgress,
} from "../state/readers";

const SECOND_LOOK = "A second look at doubtful handwriting";

/** It cannot be ticked until the size of the download is there to be seen. */
export function Careful() {
  const progress = trocrProgress.value;
  return (
    <div class="careful">
      <label>
        <input
          type="checkbox"
          checked={careful.value}
          disabled={!catalogue.value?.trocr}
          aria-describedby="careful-note"
          onChange={(event) => setCareful(event.currentTarget.checked)}
        />
        Careful reading
      </label>
      <p id="careful-note">{note()}</p>
      {progress !== undefined && <progress aria-label="Download" value={progress} />}
    </div>
  );
}

function note(): string {
  if (!catalogue.value) return `${SECOND_LOOK}.`;
  const { trocr: manifest, ppocr, building } = catalogue.value;
  const job = ppocr ? SECOND_LOOK : "The reader of handwriting";
  if (!manifest)
    return building ? "Still being built. It will appear here." : "Not part of this site.";
  if (trocr.value) {
    const where = trocrBackend.value === "webgpu" ? "graphics card" : "processor";
    return `${job}, on this device’s ${where}.`;
  }
  const size = megabytes(sizeOf(manifest));
  const progress = trocrProgress.value;
  const cost = trocrKept.value === "all" ? "Already on this device" : `Downloads ${size}`;
  if (progress === undefined) return `${job}. ${cost}.`;
  return progress < 1 ? `Downloading: ${percent(progress)} of ${size}` : "Starting up…";
}
