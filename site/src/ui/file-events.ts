/** Files dropped or pasted anywhere on the page. */

import { signal } from "@preact/signals";
import { addFiles } from "../state/intake";

export const draggingFiles = signal(false);

export function acceptFilesAnywhere(): void {
  addEventListener("dragover", (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    draggingFiles.value = true;
  });
  addEventListener("dragleave", (event) => {
    if (!event.relatedTarget) draggingFiles.value = false;
  });
  addEventListener("drop", (event) => {
    draggingFiles.value = false;
    take(event, event.dataTransfer);
  });
  addEventListener("paste", (event) => {
    // Text copied from a word processor comes with a picture of itself.
    if (!(event.target instanceof HTMLInputElement && event.target.type === "text")) {
      take(event, event.clipboardData);
    }
  });
}

function take(event: Event, data: DataTransfer | null): void {
  if (!data?.files.length) return;
  event.preventDefault();
  void addFiles(data.files);
}
