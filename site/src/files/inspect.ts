/** The rules of inkpair/intake.py: what a file is, by its bytes, and whether it is wanted. */

import { INTAKE } from "../python/types.generated";

export type Kind = keyof typeof INTAKE.SIGNATURES | "empty" | "unknown";

const SIGNATURES = Object.entries(INTAKE.SIGNATURES).map(
  ([kind, pattern]) => [kind as Kind, RegExp(pattern, "s")] as const,
);

export function refusal(cause: keyof typeof INTAKE.REFUSALS): Error {
  return new Error(INTAKE.REFUSALS[cause]);
}

export async function kindOf(file: Blob): Promise<Kind> {
  const head = await characters(file.slice(0, INTAKE.HEAD_BYTES));
  return SIGNATURES.find(([, start]) => start.test(head))?.[0] ?? (head ? "unknown" : "empty");
}

/** Why a file of this kind gives no pages, if it is no image or PDF. */
export function faultOf(kind: Kind): Error | undefined {
  if (kind === "zip") return refusal("archive");
  const isUseless =
    kind === "empty" || kind === "unknown" || kind === "document" || kind === "archive";
  return isUseless ? refusal(kind) : undefined;
}

export const isJunk = (path: string) => RegExp(INTAKE.JUNK, "i").test(path);
export const isNamedAsWork = (path: string) => RegExp(INTAKE.WORK_NAME, "i").test(path);

/** A file out of a zip or a dropped folder has its path for a name, which it keeps when stored. */
export const pathOf = (file: File) => file.webkitRelativePath || file.name;

export function checkPixels({ width, height }: { width: number; height: number }): void {
  if (width * height > INTAKE.MOST_PIXELS) throw refusal("too_many_pixels");
}

/** One character for each byte. */
export async function characters(part: Blob): Promise<string> {
  return Array.from(new Uint8Array(await part.arrayBuffer()), (byte) =>
    String.fromCharCode(byte),
  ).join("");
}
