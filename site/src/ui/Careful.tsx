import { megabytes, percent } from "../common/wording";
import { sizeOf } from "../engines/models";
import {
  careful,
  catalogue,
  setCareful,
  trocr,
  trocrBackend,
  trocrProgress,
} from "../state/readers";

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
  if (!catalogue.value) return "A second look at doubtful handwriting.";
  const { trocr: manifest, building } = catalogue.value;
  if (!manifest)
    return building ? "Still being built. It will appear here." : "Not part of this site.";
  if (trocr.value) {
    const where = trocrBackend.value === "webgpu" ? "graphics card" : "processor";
    return `A second look at doubtful handwriting, on this device’s ${where}.`;
  }
  const size = megabytes(sizeOf(manifest));
  const progress = trocrProgress.value;
  if (progress === undefined) return `A second look at doubtful handwriting. Downloads ${size}.`;
  return progress < 1 ? `Downloading: ${percent(progress)} of ${size}` : "Starting up…";
}
