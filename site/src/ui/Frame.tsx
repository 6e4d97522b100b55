import type { ComponentChildren } from "preact";
import { DeviceButton } from "../offline/ui/DeviceButton";
import { draggingFiles } from "./file-events";
import logo from "./logo.svg";

export function Masthead({ children }: { children: ComponentChildren }) {
  return (
    <header class="masthead">
      <span class="brand">
        <img src={logo} alt="" width="28" height="28" />
        Inkpair
      </span>
      <DeviceButton />
      {children}
    </header>
  );
}

export function DropVeil() {
  return draggingFiles.value ? <div class="drop-veil">Drop the pages here</div> : null;
}
