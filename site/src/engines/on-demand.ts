/** Models that are fetched and started by the first session that needs them. */

import { lazy } from "../common/async";
import { Pool } from "../common/pool";
import { CORES } from "./device";
import type { Model } from "./host";
import type { ModelFiles } from "./runner";
import { startRunner } from "./start-runner";

let own: { file: Blob; model: Model; life: AbortController } | undefined;

export function onDemand(fetchFiles: () => Promise<ModelFiles>, life?: AbortSignal): Model {
  const files = lazy(fetchFiles);
  return { files, runners: new Pool(CORES, async () => startRunner("wasm", await files(), life)) };
}

export function ownReader(file: Blob): Model {
  if (own?.file !== file) {
    own?.life.abort();
    const life = new AbortController();
    own = { file, life, model: onDemand(async () => new Map([["own.onnx", file]]), life.signal) };
  }
  return own.model;
}
