import { Download, Upload } from "lucide-preact";
import { downloadCase } from "../../state/exports";
import { crf, loadCrf } from "../../state/review";
import { Button, FileButton } from "../controls";

export function Training() {
  return (
    <section class="training">
      <h2>Teach Inkpair your school’s papers</h2>
      <p>
        A corrected script can be saved as a labelled case, with its pages. A folder of cases trains
        a model (a CRF) that knows your layouts, which you can load here.
      </p>
      <div class="buttons">
        <Button icon={Download} onClick={downloadCase}>
          Download labelled case
        </Button>
        <FileButton icon={Upload} class="plain" accept=".json" onFiles={([file]) => loadCrf(file)}>
          Load a CRF
        </FileButton>
        {crf.value && (
          <Button kind="quiet" onClick={() => loadCrf(undefined)}>
            Stop using {crf.value.name}
          </Button>
        )}
      </div>
    </section>
  );
}
