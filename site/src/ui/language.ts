import type { Language } from "../python/types.generated";

/** A `lang` attribute for text that is not in the page's English. A script may mix the two. */
export function languageOf(text: string): Language | undefined {
  if (/\p{Script=Devanagari}/u.test(text)) return "hi";
  return /\p{Script=Bengali}/u.test(text) ? "bn" : undefined;
}
