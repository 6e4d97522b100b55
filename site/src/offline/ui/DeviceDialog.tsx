import { Trash2 } from "lucide-preact";
import { useEffect, useState } from "preact/hooks";
import { megabytes } from "../../common/wording";
import { setCareful } from "../../state/readers";
import { Button } from "../../ui/controls";
import { Dialog } from "../../ui/Dialog";
import { downloadPercent } from "../files";
import { inventory, isTrocr, sizeOf } from "../inventory";
import { keepNothing } from "../keeping";
import { leaveToErase } from "../leave";
import * as offline from "../readiness";
import { essentialsOf } from "../versions";
import { KeepNothing } from "./KeepNothing";

export function DeviceDialog({ onClose }: { onClose: () => void }) {
  useEffect(() => void offline.countTrocr(), []);
  return (
    <Dialog title="Storage and privacy" class="device" onClose={onClose}>
      <p>
        Scans, names and marks never leave this device.{" "}
        <a class="link" href="privacy.html" target="_blank" rel="noopener">
          What is stored, and how to check
        </a>
      </p>
      <Offline />
      {offline.trocrKept.value !== "none" && <CarefulReader />}
      <section>
        <h3>Shared computers</h3>
        <KeepNothing />
      </section>
      <Erase />
    </Dialog>
  );
}

function Offline() {
  const percent = downloadPercent.value;
  return (
    <section>
      <h3>Without a network</h3>
      <p>{offlineText()}</p>
      {percent !== undefined && <progress aria-label="Downloads" value={percent / 100} />}
      {offline.failure.value && <Button onClick={offline.tryAgain}>Try again</Button>}
    </section>
  );
}

function offlineText(): string {
  const { isPossible, isReady, isUpdated, failure } = offline;
  const size = inventory.value ? ` (${megabytes(sizeOf(essentialsOf(inventory.value)))})` : "";
  if (keepNothing.value) return "Inkpair needs the network while it keeps nothing on this device.";
  if (isPossible.value === false) {
    return "This needs an address that starts https, and a window that is allowed to store files.";
  }
  if (!isReady.value) {
    return failure.value
      ? `Inkpair${size} is not stored yet, because ${failure.value}.`
      : `Inkpair stores itself${size} whenever it has nothing to read.`;
  }
  const ready = `Inkpair${size} is stored and checked, and starts with no network.`;
  if (failure.value) return `${ready} An update has to wait, because ${failure.value}.`;
  return isUpdated.value ? `${ready} An update will be used the next time you open it.` : ready;
}

function CarefulReader() {
  const size = megabytes(sizeOf(inventory.value?.files.filter(isTrocr) ?? []));
  const remove = () => {
    setCareful(false);
    void offline.removeTrocr();
  };
  return (
    <section>
      <h3>The careful reader</h3>
      <p>
        {offline.trocrKept.value === "all"
          ? `It is stored (${size}), and works with no network.`
          : `Part of its ${size} is stored. The download will go on from there.`}
      </p>
      <Button onClick={remove}>Remove the careful reader</Button>
    </section>
  );
}

function Erase() {
  const [asked, setAsked] = useState(false);
  return (
    <section>
      <h3>Leaving this device</h3>
      <p>
        Erasing removes every class with its scans and marks, the work in this tab, and Inkpair’s
        own files.
      </p>
      <div class="buttons">
        <Button icon={asked ? undefined : Trash2} onClick={() => setAsked(!asked)}>
          {asked ? "Cancel" : "Erase everything"}
        </Button>
        {asked && (
          <Button kind="primary" icon={Trash2} onClick={leaveToErase}>
            Yes, erase it all for good
          </Button>
        )}
      </div>
    </section>
  );
}
