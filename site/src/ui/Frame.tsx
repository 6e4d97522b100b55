import { LockKeyhole } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { draggingFiles } from "./file-events";
import logo from "./logo.svg";

export function Masthead({ children }: { children: ComponentChildren }) {
  return (
    <header class="masthead">
      <span class="brand">
        <img src={logo} alt="" width="28" height="28" />
        Inkpair
      </span>
      <span class="promise">
        <LockKeyhole aria-hidden />
        Scans stay on this device
      </span>
      {children}
    </header>
  );
}

export function DropVeil() {
  return draggingFiles.value ? <div class="drop-veil">Drop the pages here</div> : null;
}
