/** `reading.trocr.read_strip` with a built site's Python and graphs, on the site's own workers. */

import { wrap } from "comlink";
import { loadPyodide } from "pyodide";
import { Pool } from "../../../site/src/common/pool";
import { CORES, TROCR_WORKERS } from "../../../site/src/engines/device";
import { Host } from "../../../site/src/engines/host";
import InferenceWorker from "../../../site/src/engines/wasm.worker.ts?worker";

const READ_LINE = `
from inkpair.document import text_of
from inkpair.hosts.browser.engines import BrowserEngines, unpack
from inkpair.reading.trocr import read_strip

async def read_line(colours, host):
    return text_of(await read_strip(unpack(colours)[..., 0], BrowserEngines(host)))

read_line
`;

/**
 * @param {string} site The address of a built site.
 * @returns {Promise<(files: File[]) => Promise<string[]>>}
 */
export async function startOurs(site) {
  /** @type {import("../../../site/src/offline/inventory").Inventory} */
  const inventory = await (await fetch(`${site}files.json`)).json();
  const urls = inventory.files.map(({ path }) => site + path);
  const [readLine, trocr] = await Promise.all([startPython(urls), startTrocr(urls)]);
  const job = { models: { trocr }, setup: { knownWords: [] }, signal: AbortSignal.any([]) };
  const newHost = () => Object.assign(new Host(job), { cores: CORES, offered: ["trocr"] });
  return (files) => Promise.all(files.map(async (file) => readLine(await decode(file), newHost())));
}

/** @param {string[]} urls */
async function startPython(urls) {
  const indexURL = urls.find((url) => url.endsWith("/pyodide.asm.wasm"))?.replace(/[^/]+$/, "");
  const pyodide = await loadPyodide({ indexURL });
  const extractDir = pyodide.runPython("import site; site.getsitepackages()[0]");
  for (const wheel of (await fetchFolder(urls, "/wheels/")).values()) {
    pyodide.unpackArchive(await wheel.arrayBuffer(), "zip", { extractDir });
  }
  return pyodide.runPython(READ_LINE);
}

/** @param {string[]} urls */
async function startTrocr(urls) {
  const files = await fetchFolder(urls, "/models/trocr/");
  const runners = new Pool(TROCR_WORKERS, async () => {
    /** @type {import("comlink").Remote<import("../../../site/src/engines/inference").Inference>} */
    const inference = wrap(new InferenceWorker());
    await inference.open(files);
    return inference;
  });
  await runners.warm();
  return { files: async () => files, runners };
}

/** @type {(urls: string[], folder: string) => Promise<Map<string, Blob>>} */
async function fetchFolder(urls, folder) {
  const files = new Map();
  for (const url of urls.filter((each) => each.includes(folder))) {
    files.set(url.replace(/.*\//, ""), await (await fetch(url)).blob());
  }
  return files;
}

/** @param {File} file */
async function decode(file) {
  const picture = await createImageBitmap(file);
  const { width, height } = picture;
  const canvas = new OffscreenCanvas(width, height).getContext("2d");
  canvas?.drawImage(picture, 0, 0);
  return {
    type: "uint8",
    dims: [height, width, 4],
    data: canvas?.getImageData(0, 0, width, height).data,
  };
}
