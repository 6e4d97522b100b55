/** Files and folders dropped or pasted anywhere on the page. */

import { signal } from "@preact/signals";
import { messageOf } from "../common/async";
import { notify } from "../state/problems";

export const draggingFiles = signal(false);

export function acceptFilesAnywhere(addFiles: (files: File[]) => unknown): void {
  const take = (event: Event, data: DataTransfer | null) => {
    if (!data?.files.length) return;
    event.preventDefault();
    filesIn(data).then(addFiles, (error) => notify(messageOf(error)));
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

async function filesIn({ items }: DataTransfer): Promise<File[]> {
  // The items are gone once the event is over, so all are taken before the first wait.
  const found = [...items].map((item) => {
    const entry = item.webkitGetAsEntry();
    return entry?.isDirectory ? filesUnder(entry) : (item.getAsFile() ?? []);
  });
  return (await Promise.all(found)).flat();
}

/** Each is named by its path. */
async function filesUnder(entry: FileSystemEntry): Promise<File[]> {
  if (entry.isFile) {
    const file = await new Promise<File>((done, fail) =>
      (entry as FileSystemFileEntry).file(done, fail),
    );
    return [new File([file], entry.fullPath.slice(1))];
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const next = () => new Promise<FileSystemEntry[]>((done, fail) => reader.readEntries(done, fail));
  const entries: FileSystemEntry[] = [];
  for (let some = await next(); some.length > 0; some = await next()) entries.push(...some);
  return (await Promise.all(entries.map(filesUnder))).flat();
}
