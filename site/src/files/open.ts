/** From what the user gave to pages: files, folders and zips, with whatever strays are in them. */

import { messageOf } from "../common/async";
import { INTAKE } from "../python/types.generated";
import { notify } from "../state/problems";
import { openFile, unzip } from "./decoder";
import { faultOf, isJunk, isNamedAsWork, kindOf, pathOf, refusal } from "./inspect";
import type { Source } from "./scan";

const collator = new Intl.Collator("en", { numeric: true });

/** The pages of each file, in the order of their names. A bad file does not stop the others. */
export async function openFiles(files: readonly File[]) {
  const listing = new Listing();
  await listing.addAll(files, "given");
  const { opened, refused, passedOver } = listing;
  if (passedOver.length > 0) notify(`${INTAKE.PASSED_OVER} ${passedOver.join(", ")}`);
  if (files[0] && listing.length === 0) {
    refused.push(`${pathOf(files[0]).split("/")[0]}: ${INTAKE.REFUSALS.no_pages}`);
  }
  return { opened, refused };
}

class Listing {
  readonly opened: Source[][] = [];
  readonly refused: string[] = [];
  readonly passedOver: string[] = [];

  get length(): number {
    return this.opened.length + this.refused.length;
  }

  async addAll(files: readonly File[], from: "given" | "zip"): Promise<void> {
    for (const file of files.toSorted(byPath)) {
      const [top = "", ...within] = pathOf(file).split("/");
      if (isJunk(within.join("/"))) continue;
      await this.#add(file, from, within.join("/")).catch((error) => {
        // Selecting all of a folder's files brings the system's own along.
        if (within.length === 0 && isJunk(top)) return;
        this.refused.push(`${pathOf(file)}: ${messageOf(error)}`);
      });
    }
  }

  async #add(file: File, from: "given" | "zip", within: string): Promise<void> {
    const kind = await kindOf(file);
    if (within && faultOf(kind) && !isNamedAsWork(within)) this.passedOver.push(within);
    else if (kind === "zip" && from === "given") await this.#addZip(file);
    else this.opened.push(await openFile(file, kind));
  }

  async #addZip(zip: File): Promise<void> {
    const before = this.length;
    const { files, refused } = await unzip(zip);
    this.refused.push(...refused);
    await this.addAll(files, "zip");
    if (this.length === before) throw refusal("no_pages");
  }
}

/** page2 comes before page10, and scan.jpg before scan (1).jpg. */
function byPath(a: File, b: File): number {
  const [first, second] = [stepsOf(a), stepsOf(b)];
  const orders = first.map((step, index) => collator.compare(step, second[index] ?? ""));
  return orders.find((order) => order !== 0) ?? first.length - second.length;
}

function stepsOf(file: File): string[] {
  const path = pathOf(file);
  return [...path.replace(/\.\w+$/, "").split("/"), path];
}
