import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { basename, dirname } from "node:path";
import { fileURLToPath } from "node:url";
import { marked } from "marked";
import { defineConfig, type Plugin } from "vite";

const PAGES = ["index.html", "classes.html", "privacy.html", "erase.html"];

/** A wheel must keep its name, so the hash that outdates a cached copy goes in its folder's. */
const wheels = (JSON.parse(process.env.INKPAIR_WHEELS ?? "[]") as string[]).map((path) => {
  const source = readFileSync(path);
  const hash = createHash("sha256").update(source).digest("hex").slice(0, 8);
  const onDemand = basename(dirname(path)) === "spreadsheets";
  const folder = onDemand ? "spreadsheets" : "wheels";
  return { fileName: `${folder}/${hash}/${basename(path)}`, source, onDemand };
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

/** `<!-- include PATH -->` in a page stands for that file, with Markdown turned into HTML. */
const includes: Plugin = {
  name: "includes",
  transformIndexHtml: {
    order: "pre",
    handler: (html) =>
      html.replace(/<!-- include (\S+) -->/g, (_, path: string) => {
        const text = readFileSync(here(path), "utf8");
        return path.endsWith(".md") ? marked(text, { async: false }) : text;
      }),
  },
};

export default defineConfig({
  root: here("."),
  base: "./",
  logLevel: "warn",
  plugins: [emitWheels, includes],
  define: {
    WHEELS: listed(false),
    SPREADSHEET_WHEELS: listed(true),
    FOLDERS: process.env.INKPAIR_FOLDERS,
  },
  worker: {
    format: "es",
    // Pyodide and libheif import these only when they run in Node.
    rolldownOptions: { external: [/^node:/, "ws", "fs", "path", "crypto"] },
  },
  build: {
    rolldownOptions: {
      input: [...PAGES, "src/offline/service-worker.ts"].map(here),
      // A service worker answers only for its own folder, and must keep its address.
      output: {
        entryFileNames: ({ name }) =>
          name === "service-worker" ? "[name].js" : "assets/[name]-[hash].js",
      },
      checks: { bundlerTimings: false },
    },
    emptyOutDir: true,
    assetsInlineLimit: 0,
  },
});
