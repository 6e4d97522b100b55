import { CircleCheck, Download, LockKeyhole, type LucideIcon } from "lucide-preact";
import { useState } from "preact/hooks";
import { downloadPercent } from "../files";
import { keepNothing } from "../keeping";
import { isPossible, isReady } from "../readiness";
import { DeviceDialog } from "./DeviceDialog";
import "./device.css";

/** Says in a few words what this device holds, and opens the rest. */
export function DeviceButton() {
  const [open, setOpen] = useState(false);
  const [Icon, text] = summary();
  return (
    <>
      <button
        type="button"
        class="device-button"
        title="Storage and privacy"
        aria-haspopup="dialog"
        onClick={() => setOpen(true)}
      >
        <Icon aria-hidden />
        <span>{text}</span>
      </button>
      {open && <DeviceDialog onClose={() => setOpen(false)} />}
    </>
  );
}

function summary(): [LucideIcon, string] {
  const percent = downloadPercent.value;
  if (keepNothing.value && percent === undefined) return [LockKeyhole, "Keeping nothing"];
  if (isReady.value && isPossible.value && !keepNothing.value)
    return [CircleCheck, "Ready offline"];
  if (percent !== undefined) return [Download, `Downloading, ${percent}%`];
  return [LockKeyhole, "Storage and privacy"];
}
