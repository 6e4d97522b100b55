/** From the teacher's files to pages. */

import { signal } from "@preact/signals";
import { messageOf } from "../common/async";
import { drawThumbnail } from "../files/decoder";
import { pathOf } from "../files/inspect";
import { openFiles } from "../files/open";
import { INTAKE } from "../python/types.generated";
import { ScriptPage } from "./page";
import { refusedFiles } from "./problems";
import { addPages } from "./work";

/** How many handfuls of files are still being opened. */
export const opening = signal(0);

let lastIntake: Promise<unknown> = Promise.resolve();
let lastThumbnail: Promise<unknown> = Promise.resolve();

export function addFiles(files: Iterable<File> | Promise<File[]>): Promise<unknown> {
  const given = Promise.resolve(files instanceof Promise ? files : [...files]);
  opening.value += 1;
  lastIntake = lastIntake
    .then(async () => takeIn(await given))
    .catch((error) => refuse(messageOf(error)))
    .finally(() => {
      opening.value -= 1;
    });
  return lastIntake;
}

async function takeIn(files: File[]): Promise<void> {
  const { opened, refused } = await openFiles(files);
  const added = opened.flat().map((source) => new ScriptPage(source));
  for (const [first] of opened) if (first?.password) forgetLock(first.file);
  for (const message of refused) refuse(message);
  if (added.length > 0) addPages(added);
}

/** A file that was skipped for want of its password is no longer missing. */
function forgetLock(file: File): void {
  const skipped = `${pathOf(file)}: ${INTAKE.REFUSALS.locked}`;
  refusedFiles.value = refusedFiles.value.filter((message) => !message.startsWith(skipped));
}

function refuse(message: string): void {
  refusedFiles.value = [...refusedFiles.value, message];
}

/** One at a time, so that a page that is about to be read waits behind one thumbnail at most. */
export function askForThumbnail(page: ScriptPage): void {
  lastThumbnail = lastThumbnail.then(async () => {
    if (page.picture.peek() || page.task.peek()) return;
    // A page that cannot be drawn is reported when it is read.
    const thumbnail = await drawThumbnail(page.source, page.turns).catch(() => undefined);
    if (thumbnail && !page.picture.peek()) page.show(thumbnail);
  });
}
