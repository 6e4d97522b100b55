import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { filesUnder, inProject } from "./shell.js";

/**
 * Writes the notices of what the site ships. Wheels and pdf.js's decoders carry their own.
 * @param {string} target
 */
export function writeLicences(target) {
  const { packages } = JSON.parse(readFileSync(inProject("package-lock.json"), "utf8"));
  const shipped = Object.entries(packages).filter(
    ([path, { dev, optional }]) => path && !dev && !optional,
  );
  const ownData = filesUnder(inProject("py")).filter((path) => path.endsWith(".licences.txt"));
  const notices = [
    `Inkpair\n\n${read(inProject("LICENSE"))}`,
    ...ownData.map(read),
    ...shipped.map(([path, { version, license }]) => {
      const names = readdirSync(inProject(path)).filter((name) =>
        /^(licen[cs]e|notice)/i.test(name),
      );
      const title = `${path.split("node_modules/").at(-1)} ${version}: ${license}`;
      return [title, ...names.map((name) => read(inProject(path, name)))].join("\n\n");
    }),
  ];
  writeFileSync(join(target, "licences.txt"), notices.join(`\n\n${"=".repeat(80)}\n\n`));
}

/** @param {string} path */
function read(path) {
  return readFileSync(path, "utf8");
}
