import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { basename } from "node:path";
import { fileURLToPath } from "node:url";
import { defineConfig, type Plugin } from "vite";

/** A wheel must keep its name, so the hash that outdates a cached copy goes in its folder's. */
const wheels = (JSON.parse(process.env.INKPAIR_WHEELS ?? "[]") as string[]).map((path) => {
  const source = readFileSync(path);
  const hash = createHash("sha256").update(source).digest("hex").slice(0, 8);
  return { fileName: `wheels/${hash}/${basename(path)}`, source };
});

const emitWheels: Plugin = {
  name: "emit-wheels",
  generateBundle() {
    for (const wheel of wheels) this.emitFile({ type: "asset", ...wheel });
  },
};

export default defineConfig({
  root: fileURLToPath(new URL(".", import.meta.url)),
  base: "./",
  logLevel: "warn",
  plugins: [emitWheels],
  define: { WHEELS: JSON.stringify(wheels.map((wheel) => wheel.fileName)) },
  worker: {
    format: "es",
    // Pyodide imports these only when it runs in Node.
    rolldownOptions: { external: [/^node:/, "ws"] },
  },
  build: {
    rolldownOptions: { checks: { bundlerTimings: false } },
    emptyOutDir: true,
    assetsInlineLimit: 0,
  },
});
