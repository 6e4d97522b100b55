import type { Reviewed } from "../../state/review";
import { showLine, showPage } from "../../state/selection";
import { languageOf } from "../language";

/** The lines and figures that are in no pair, so that no ink goes unseen. */
export function Leftovers({ review }: { review: Reviewed }) {
  const { other, pairs } = review.script;
  if (other.length === 0) return null;
  const hasStrays = review.read.some(({ reading }) => reading.faults.includes("stray-ink"));
  return (
    <details class="leftovers" open={pairs.length === 0 || hasStrays}>
      <summary>
        In no pair <span>{other.length}</span>
      </summary>
      <ul>
        {other.map(({ page: index, line, box, text, picture }) => {
          const page = review.read[index]?.page;
          const seek = () => page && (line === null ? showPage(page) : showLine({ page, line }));
          return (
            <li key={`${page?.id} ${line} ${box}`}>
              <button type="button" lang={languageOf(text)} onClick={seek}>
                <span class="where">{page?.name}</span>
                {picture ? (
                  <img class="figure" src={picture} alt={`A drawing. ${text}`} />
                ) : (
                  text || <i>Ink that has not been read</i>
                )}
              </button>
            </li>
          );
        })}
      </ul>
    </details>
  );
}
