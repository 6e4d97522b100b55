import type { Tag } from "../../python/types.generated";

/** A tag's key is its place in `TAGS`, counted from 1. */
export const TAG_LOOKS: Record<Tag, { name: string; badge: string; kind: string }> = {
  "B-Q": { name: "Starts a question", badge: "Q", kind: "question begins" },
  "I-Q": { name: "More of the question", badge: "", kind: "question" },
  "B-A": { name: "Starts an answer", badge: "A", kind: "answer begins" },
  "I-A": { name: "More of the answer", badge: "", kind: "answer" },
  O: { name: "Neither", badge: "", kind: "neither" },
};
