/** The inside of an inference worker, whichever build of ONNX Runtime it has. */

import { transfer } from "comlink";
import type * as Ort from "onnxruntime-web/wasm";
import type { Answer, Backend, Call, ModelFiles, PlainTensor } from "./runner";

export class Inference {
  readonly #ort: typeof Ort;
  readonly #backend: Backend;
  readonly #models = new Map<string, Ort.InferenceSession>();
  readonly #kept = new Map<string, Ort.Tensor>();

  constructor(ort: typeof Ort, backend: Backend) {
    this.#ort = ort;
    this.#backend = backend;
    // A worker for each core outruns threads within one model, and needs no isolation headers.
    ort.env.wasm.numThreads = 1;
    ort.env.logLevel = "error";
  }

  async open(files: ModelFiles): Promise<void> {
    // In this order TrOCR's encoder fits in the memory that unpacking its decoder has freed.
    for (const file of [...files.keys()].sort()) {
      const name = /^([^.]+)\.onnx$/.exec(file)?.[1];
      if (name) this.#models.set(name, await this.#load(name, files));
    }
  }

  async run({ model, inputs, fetch }: Call): Promise<Answer> {
    const session = required(this.#models.get(model), model);
    const feeds = session.inputNames.map((name) => {
      const given = inputs[name];
      const tensor = given && new this.#ort.Tensor(given.type, given.data, given.dims);
      return [name, required(tensor ?? this.#kept.get(name), name)];
    });
    const results = await session.run(Object.fromEntries(feeds));
    const outputs = await Promise.all(fetch.map((name) => plain(required(results[name], name))));
    for (const [name, tensor] of Object.entries(results)) {
      if (!fetch.includes(name)) this.#keep(name.replace(/^next_/, ""), tensor);
    }
    const buffers = outputs.map((output) => output.data.buffer);
    return transfer({ outputs, keeps: this.#kept.size > 0 }, buffers);
  }

  forget(): void {
    for (const tensor of this.#kept.values()) tensor.dispose();
    this.#kept.clear();
  }

  #keep(name: string, tensor: Ort.Tensor): void {
    this.#kept.get(name)?.dispose();
    this.#kept.set(name, tensor);
  }

  /** A model may have a graph of its own for a back end, over the same weights. */
  async #load(name: string, files: ModelFiles): Promise<Ort.InferenceSession> {
    const graph = files.get(`${name}.${this.#backend}.onnx`) ?? files.get(`${name}.onnx`);
    const weights = [...files].filter(([path]) => path.startsWith(`${name}.`));
    return this.#ort.InferenceSession.create(await required(graph, name).arrayBuffer(), {
      executionProviders: [this.#backend],
      externalData: weights.flatMap(([path, data]) =>
        path.endsWith(".data") ? { path, data } : [],
      ),
      preferredOutputLocation: this.#backend === "webgpu" ? "gpu-buffer" : "cpu",
      logSeverityLevel: 3,
    });
  }
}

async function plain(tensor: Ort.Tensor): Promise<PlainTensor> {
  return { type: tensor.type, dims: tensor.dims, data: await tensor.getData(true) } as PlainTensor;
}

function required<T>(value: T | undefined, name: string): T {
  if (value === undefined) throw new Error(`the model has no “${name}”`);
  return value;
}
