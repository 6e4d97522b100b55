/** Files dropped or pasted anywhere on the page. */

import { signal } from "@preact/signals";

export const draggingFiles = signal(false);

export function acceptFilesAnywhere(addFiles: (files: File[]) => unknown): void {
  const take = (event: Event, data: DataTransfer | null) => {
    if (!data?.files.length) return;
    event.preventDefault();
    addFiles([...data.files]);
  };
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
    if (!(event.target instanceof Element && event.target.matches("[type=text], textarea"))) {
      take(event, event.clipboardData);
    }
  });
}
