import { ERASE_ORDER } from "./names";

let erasing = false;

// First in line, since whoever has agreed to erase everything need not be warned of unsaved work.
addEventListener("beforeunload", (event) => {
  if (erasing) event.stopImmediatePropagation();
});

export function leaveToErase(): void {
  sessionStorage.setItem(ERASE_ORDER, "yes");
  erasing = true;
  location.replace("erase.html");
}
