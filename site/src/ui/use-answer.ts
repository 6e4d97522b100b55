import { useEffect, useState } from "preact/hooks";
import { messageOf } from "../common/async";
import { notify } from "../state/problems";

/** The latest answer to a question that is asked again whenever `inputs` change. */
export function useAnswer<T>(ask: () => Promise<T>, inputs: readonly unknown[]): T | undefined {
  const [answer, setAnswer] = useState<T>();
  useEffect(() => {
    let wanted = true;
    ask().then(
      (value) => wanted && setAnswer(value),
      (error) => notify(messageOf(error)),
    );
    return () => {
      wanted = false;
    };
  }, inputs);
  return answer;
}
