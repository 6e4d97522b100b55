/** The models that this site was built with. */

import { obtainNow, type Request } from "../offline/files";
import type { Inventory, SiteFile } from "../offline/inventory";
import type { ModelFiles } from "./runner";

export { sizeOf } from "../offline/inventory";

/** The engines that a draft may use, if the site has them. */
export const DRAFTERS = ["ppocr", "numerals", "hindi"] as const;

export type Manifest = readonly SiteFile[];

export interface Catalogue {
  readonly building: boolean;
  readonly ppocr: Manifest | undefined;
  readonly trocr: Manifest | undefined;
}

export function manifestOf(engine: string, { files }: Inventory): Manifest | undefined {
  const manifest = files.filter(({ path }) => path.startsWith(`models/${engine}/`));
  return manifest.some(({ path }) => path.endsWith(".onnx")) ? manifest : undefined;
}

export function catalogueOf(inventory: Inventory): Catalogue {
  const [ppocr, trocr] = ["ppocr", "trocr"].map((engine) => manifestOf(engine, inventory));
  return { building: inventory.building, ppocr, trocr };
}

export async function obtainModel(manifest: Manifest, request?: Request): Promise<ModelFiles> {
  const contents = await obtainNow(manifest, request);
  return new Map(manifest.map(({ path }, at) => [path.replace(/.*\//, ""), contents[at] as Blob]));
}
