import { messageOf } from "../common/async";
import { openFile } from "./decoder";
import type { Source } from "./scan";

/** So that page2 comes before page10. */
const byName = new Intl.Collator("en", { numeric: true });

const pathOf = (file: File) => file.webkitRelativePath || file.name;

/** The pages of each file, in the order of their names. A bad file does not stop the others. */
export async function openFiles(files: readonly File[]) {
  const opened: Source[][] = [];
  const refused: string[] = [];
  for (const file of files.toSorted((a, b) => byName.compare(pathOf(a), pathOf(b)))) {
    try {
      opened.push(await openFile(file));
    } catch (error) {
      refused.push(`${pathOf(file)}: ${messageOf(error)}`);
    }
  }
  return { opened, refused };
}
