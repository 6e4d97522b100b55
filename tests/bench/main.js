/** The benchmark. It prints its report as Markdown, and its progress on standard error. */

import { rmSync } from "node:fs";
import { availableParallelism, cpus } from "node:os";
import { join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { chromium } from "@playwright/test";
import { serve } from "../../scripts/lib/serve.js";
import { CommandError, inProject, main } from "../../scripts/lib/shell.js";
import { DIST } from "../../scripts/lib/site.js";
import { raceCarefully } from "./careful/race.js";
import { groupCases, listCases } from "./cases.js";
import { measureClasses } from "./classes.js";
import { raceCommandLine } from "./command-line.js";
import { measureCosts } from "./costs.js";
import { servePeers } from "./peers.js";
import { measurePiles } from "./pile.js";
import { python } from "./python.js";
import { race } from "./race.js";
import { collectOurText, readCases } from "./site.js";

const USAGE = `npm run bench -- [CASES] [OPTION...]

CASES is a folder of labelled cases. Without it, the race runs on pages of our own making.

  --only PART   race, careful, command-line, costs, pile, classes, site, compare or tagger;
                repeat it for more (default: all, given CASES)
  --pages N     pages of each kind in the race (20)
  --rounds N    times that the race is run (1)
  --pile N      pages in the pile, a multiple of four; repeat it for more piles (128)
  --careful     pile, site and compare use careful reading
  --extra DIR, --ways WAY, --measure-only WRITER
                handed to the cross-validation; each may be repeated
  --site DIR    a built site to measure (dist)
  --out DIR     where results go (build/bench)`;

/**
 * @typedef {ReturnType<typeof readOptions>} Options
 * @typedef {{browser: import("@playwright/test").Browser, url: string}} Stage
 * @type {Record<string, (options: Options & {cases: string}, stage: Stage) => Promise<string>>}
 */
const PARTS = {
  async race(options, { browser, url }) {
    const peers = await servePeers(join(options.out, "peers"));
    const groups = groupCases(options.cases, options.pages);
    const ours = { name: "Inkpair", url, collect: collectOurText };
    /** @param {string} name */
    const peer = (name) => ({ name, url: `${peers.url}?peer=${name}`, collect: peersText });
    const results = await race(browser, ours, peer, groups, options);
    peers.close();
    return `### Beside the peers\n\n${results}`;
  },

  careful({ cases, pages, site, out }, { browser, url }) {
    const picked = groupCases(cases, pages).Handwritten;
    return raceCarefully(browser, { url, folder: site }, picked, join(out, "stock-trocr"));
  },

  "command-line": ({ cases, pages, out }) =>
    raceCommandLine(groupCases(cases, pages), join(out, "rapidocr")),

  costs({ cases, site, out }, { browser, url }) {
    const groups = Object.entries(groupCases(cases, 1));
    const pages = groups.flatMap(([kind, [first]]) => (first ? [[kind, first.pages[0]]] : []));
    const profile = join(out, "profile");
    return measureCosts(browser, { url, folder: site }, Object.fromEntries(pages), profile);
  },

  pile({ cases, pages, piles, careful, out }, { url }) {
    const paths = groupCases(cases, pages).Handwritten.flatMap((each) => each.pages);
    return measurePiles(url, paths, { piles, careful, folder: join(out, "piles") });
  },

  async site({ cases, out, careful, mode }, { browser, url }) {
    const folder = join(out, `site-${mode}`);
    const results = await readCases(browser, url, listCases(cases), { folder, careful });
    console.error(`The site's results are in ${folder}`);
    const scores = await python("bench.score", cases, folder);
    const caveat = "These scores flatter the site if its CRF was trained on the same cases.";
    return [`### Every case through the site, ${mode}`, results, scores, caveat].join("\n\n");
  },

  async compare({ cases, out, careful, mode }) {
    const folders = [cases, join(out, `site-${mode}`), join(out, `command-line-${mode}`)];
    const results = await python("bench.compare", ...folders, ...(careful ? [] : ["--quick"]));
    return `### The site against the command line, ${mode}\n\n${results}`;
  },

  classes: ({ out }, { browser, url }) => measureClasses(browser, url, join(out, "classes")),

  async tagger({ cases, validation }) {
    const results = await python("inkpair.training.tagger.validate", cases, ...validation);
    return `### Pairs, by cross-validation over writers\n\n${results}`;
  },
};

/** @param {import("./tab.js").Tab} tab */
const peersText = (tab) => tab.peersText();

function readOptions() {
  const { values, positionals } = parseCommand();
  const [pages, rounds] = [Number(values.pages), Number(values.rounds)];
  const parts = values.only ?? (positionals.length > 0 ? Object.keys(PARTS) : ["race"]);
  const sound = pages >= 1 && rounds >= 1 && parts.every((part) => part in PARTS);
  if (!sound || positionals.length > 1) throw new CommandError(USAGE);
  // npm runs us in the project's folder, wherever the command was typed.
  const typed = (/** @type {string} */ path) => resolve(process.env.INIT_CWD ?? "", path);
  return {
    given: positionals.map(typed)[0],
    parts,
    pages,
    rounds,
    piles: values.pile.map(Number),
    careful: values.careful,
    mode: values.careful ? "careful" : "draft",
    site: typed(values.site ?? DIST),
    out: typed(values.out ?? inProject("build", "bench")),
    validation: [
      ...["--extra", ...values.extra.map(typed)],
      ...["--ways", ...values.ways],
      ...["--measure-only", ...values["measure-only"]],
    ],
  };
}

function parseCommand() {
  try {
    return parseArgs({
      allowPositionals: true,
      options: {
        only: { type: "string", multiple: true },
        pages: { type: "string", default: "20" },
        rounds: { type: "string", default: "1" },
        pile: { type: "string", multiple: true, default: ["128"] },
        careful: { type: "boolean", default: false },
        extra: { type: "string", multiple: true, default: [] },
        ways: { type: "string", multiple: true, default: ["draft"] },
        "measure-only": { type: "string", multiple: true, default: [] },
        site: { type: "string" },
        out: { type: "string" },
      },
    });
  } catch {
    throw new CommandError(USAGE);
  }
}

/** @param {Options} options */
async function makeCases({ out, pages }) {
  const folder = join(out, "made-cases");
  rmSync(folder, { recursive: true, force: true });
  await python("bench.prepare", "cases", folder, `--count=${pages}`);
  return folder;
}

await main(async () => {
  const options = readOptions();
  const cases = options.given ?? (await makeCases(options));
  // Our site gets no headers, as on GitHub Pages.
  const site = await serve(options.site);
  const browser = await chromium.launch({ executablePath: process.env.CHROMIUM });
  console.log(
    `${cpus()[0]?.model}, ${availableParallelism()} cores, Chromium ${browser.version()}`,
  );
  for (const [name, part] of Object.entries(PARTS)) {
    if (!options.parts.includes(name)) continue;
    console.log(`\n${await part({ ...options, cases }, { browser, url: site.url })}`);
  }
  await browser.close();
  site.close();
});
