import { expose } from "comlink";
import * as ort from "onnxruntime-web/wasm";
import { Inference } from "./inference";

expose(new Inference(ort, "wasm"));
