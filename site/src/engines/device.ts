/** How much of this device to use. */

/** Each costs 300 MB of workers. A laptop that reports eight mostly has four, with two threads each. */
const MOST_CORES = 4;
const MOST_TROCRS = 2;
/** Gigabytes of the device's memory for each copy of TrOCR, which takes about a quarter of it. */
const MEMORY_PER_TROCR = 4;

export const CORES = Math.min(navigator.hardwareConcurrency || 2, MOST_CORES);

/** Only Chromium tells. */
const MEMORY = (navigator as { deviceMemory?: number }).deviceMemory ?? MEMORY_PER_TROCR;

export const TROCR_WORKERS = Math.min(
  CORES,
  MOST_TROCRS,
  Math.floor(MEMORY / MEMORY_PER_TROCR) || 1,
);

/** Python does up to half of a page's work, and the engines the rest. */
export const PAGE_WORKERS = Math.ceil(CORES / 2);
