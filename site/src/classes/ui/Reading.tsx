/** How the class is read. It is stored with it, and in its project file. */

import { Upload, X } from "lucide-preact";
import { FileButton, IconButton } from "../../ui/controls";
import { SetupPanel } from "../../ui/setup/SetupPanel";
import type { OpenClass } from "../open-class";
import { useTask } from "./parts";
import type { StepProps } from "./place";

export function Reading({ open, work }: StepProps) {
  const [, run] = useTask();
  return (
    <section class="how-to-read" aria-label="How to read">
      <SetupPanel setup={work.setup.value} onChange={(next) => run(() => work.changeSetup(next))} />
      <OwnCrf open={open} />
    </section>
  );
}

function OwnCrf({ open }: { open: OpenClass }) {
  const { crf } = open.shown.value.classroom;
  const [, run] = useTask();
  const load = async ([file]: File[]) => {
    if (file) await open.attempt("set_crf", file.name, await file.text());
  };
  return crf ? (
    <div class="in-use">
      <p>CRF: {crf.name}</p>
      <IconButton icon={X} label={`Stop using ${crf.name}`} onClick={() => open.act("set_crf")} />
    </div>
  ) : (
    <FileButton icon={Upload} class="quiet" accept=".json" onFiles={(all) => run(() => load(all))}>
      Load a CRF
    </FileButton>
  );
}
