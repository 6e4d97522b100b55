/** How much of this device to use. */

/** Past this many, one page has too few lines to share out, and each worker costs memory. */
const MOST_CORES = 8;
/** Gigabytes of the device's memory for each copy of TrOCR, which takes about a quarter of it. */
const MEMORY_PER_TROCR = 4;

export const CORES = Math.min(navigator.hardwareConcurrency || 2, MOST_CORES);

/** Only Chromium tells. */
const MEMORY = (navigator as { deviceMemory?: number }).deviceMemory ?? MEMORY_PER_TROCR;

export const TROCR_WORKERS = Math.min(CORES, Math.floor(MEMORY / MEMORY_PER_TROCR) || 1);

/** Python does up to a third of a page's work, and the engines the rest. */
export const PAGE_WORKERS = Math.ceil(CORES / 3);
