/** Runs first on both of the app's pages. */

import { loadInventory } from "./inventory";
import { TAB_LOCK } from "./names";
import { keepReady } from "./readiness";

// Without HTTPS there are no locks. It is refused only where storage is, and then guards nothing.
navigator.locks?.request(TAB_LOCK, { mode: "shared" }, () => new Promise(() => {})).catch(() => {});
// Before the service worker takes over, or a hard reload would get the stored version's list.
// A failure is reported by the first job.
loadInventory().catch(() => {});
keepReady();
