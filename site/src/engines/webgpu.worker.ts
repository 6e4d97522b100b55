import { expose } from "comlink";
import * as ort from "onnxruntime-web/webgpu";
import { orAbort } from "../common/async";
import { Inference } from "./inference";
import type { Answer, Call, ModelFiles } from "./runner";

/** A run on a broken device may hang, or answer with zeros. Here it fails instead. */
class WatchedInference extends Inference {
  readonly #health = new AbortController();

  override async open(files: ModelFiles): Promise<void> {
    await super.open(files);
    const device = (await ort.env.webgpu.device) as GPUDevice;
    const fail = ({ message }: { message: string }) => this.#health.abort(new Error(message));
    void device.lost.then(fail);
    device.addEventListener("uncapturederror", (event) => fail(event.error));
  }

  override run(call: Call): Promise<Answer> {
    return orAbort(super.run(call), this.#health.signal);
  }
}

ort.env.webgpu.powerPreference = "high-performance";
expose(new WatchedInference(ort, "webgpu"));
