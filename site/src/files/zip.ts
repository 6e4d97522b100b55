import {
  BlobReader,
  BlobWriter,
  type FileEntry,
  ZipReader,
} from "@zip.js/zip.js/lib/zip-core-custom.js";
import { INTAKE } from "../python/types.generated";
import { isJunk, pathOf, refusal } from "./inspect";

/** We are in a worker already. Names only label pages, so none is unsafe. */
const OPTIONS = { useWebWorkers: false, checkCrc32: true, filenameValidation: "tolerant" } as const;
/** Most of a small member's time is spent waiting for the browser's store of blobs. */
const AT_ONCE = 16;

/** Its files, named by their paths, and a message for each that could not be unpacked. */
export async function unzip(zip: File): Promise<{ files: File[]; refused: string[] }> {
  const entries = await wantedEntries(zip);
  // A folder that holds all the rest is no part of their names.
  const [top = "", ...others] = new Set(entries.map((each) => nameOf(each).match(/^.*?\//)?.[0]));
  const wrapper = others.length === 0 ? top : "";
  const files: File[] = [];
  const refused: string[] = [];
  const unpack = async (entry: FileEntry) => {
    const path = `${pathOf(zip)}/${nameOf(entry).slice(wrapper.length)}`;
    const content = await entry.getData(new BlobWriter()).catch(() => undefined);
    if (content) files.push(new File([content], path));
    else refused.push(`${path}: ${INTAKE.REFUSALS.damaged}`);
  };
  for (let at = 0; at < entries.length; at += AT_ONCE) {
    await Promise.all(entries.slice(at, at + AT_ONCE).map(unpack));
  }
  return { files, refused };
}

/** The limits are held against the zip's index, and zip.js holds each member to its stated size. */
async function wantedEntries(zip: File): Promise<FileEntry[]> {
  const all = await new ZipReader(new BlobReader(zip), OPTIONS).getEntries().catch(() => {
    throw refusal("damaged");
  });
  if (all.some(({ filename }) => RegExp(INTAKE.DOCUMENT_PART).test(filename))) {
    throw refusal("document");
  }
  const entries = all.filter((entry) => !entry.directory).filter((each) => !isJunk(nameOf(each)));
  const bytes = entries.reduce((sum, entry) => sum + entry.uncompressedSize, 0);
  if (entries.length > INTAKE.MOST_PAGES) throw refusal("too_many_pages");
  if (bytes > INTAKE.MOST_UNPACKED) throw refusal("too_large_unpacked");
  if (entries.some((entry) => entry.encrypted)) throw refusal("locked_zip");
  return entries;
}

/** A Mac writes accents apart from their letters. */
function nameOf({ filename }: FileEntry): string {
  return filename.normalize().replaceAll("\\", "/");
}
