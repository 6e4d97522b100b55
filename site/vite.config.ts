import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { basename, dirname } from "node:path";
import { fileURLToPath } from "node:url";
import { defineConfig, type Plugin } from "vite";

/** A wheel must keep its name, so the hash that outdates a cached copy goes in its folder's. */
const wheels = (JSON.parse(process.env.INKPAIR_WHEELS ?? "[]") as string[]).map((path) => {
  const source = readFileSync(path);
  const hash = createHash("sha256").update(source).digest("hex").slice(0, 8);
  const onDemand = basename(dirname(path)) === "spreadsheets";
  return { fileName: `wheels/${hash}/${basename(path)}`, source, onDemand };
});

const listed = (onDemand: boolean) =>
  JSON.stringify(wheels.filter((each) => each.onDemand === onDemand).map((each) => each.fileName));
const here = (path: string) => fileURLToPath(new URL(path, import.meta.url));

const emitWheels: Plugin = {
  name: "emit-wheels",
  generateBundle() {
    for (const { fileName, source } of wheels) this.emitFile({ type: "asset", fileName, source });
  },
};

export default defineConfig({
  root: here("."),
  base: "./",
  logLevel: "warn",
  plugins: [emitWheels],
  define: { WHEELS: listed(false), SPREADSHEET_WHEELS: listed(true) },
  worker: {
    format: "es",
    // Pyodide imports these only when it runs in Node.
    rolldownOptions: { external: [/^node:/, "ws"] },
  },
  build: {
    rolldownOptions: {
      input: [here("index.html"), here("classes.html")],
      checks: { bundlerTimings: false },
    },
    emptyOutDir: true,
    assetsInlineLimit: 0,
  },
});
