/** Pictures of lines through TrOCR: ours if the address names a built site, or else the stock one. */

import { startOurs } from "./ours.js";
import { startStock } from "./stock.js";

const site = new URLSearchParams(location.search).get("site");
const [input, status, output] = document.querySelectorAll("input, [role=status], pre");
if (!(input instanceof HTMLInputElement && status && output)) throw new Error("No form.");

const read = await (site ? startOurs(site) : startStock());
input.addEventListener("change", async () => {
  status.textContent = "Reading";
  output.textContent = (await read([...(input.files ?? [])])).join("\n");
  input.value = "";
  status.textContent = "Finished";
});
document.documentElement.dataset.engines = "ready";
