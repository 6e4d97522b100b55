import type { Turn } from "../common/pool";
import type { Answer, Call, Runner, Runners } from "./runner";

/**
 * Uses `first` until it fails, and `second` from then on. A turn that is under way repeats its
 * calls there, which rebuilds the tensors that were lost, so its user notices nothing.
 */
export function withFailover(
  first: Runners,
  second: Runners,
  onFailure: (error: unknown) => void,
): Runners {
  let failed = false;

  async function take(signal: AbortSignal): Promise<Turn<Runner>> {
    if (failed) return second.take(signal);
    let turn: Turn<Runner> | undefined = await first.take(signal);
    let moved = false;
    const calls: Call[] = [];

    async function move(): Promise<Runner> {
      moved = true;
      turn?.release();
      turn = undefined;
      turn = await second.take(signal);
      for (const call of calls) await turn.member.run(call);
      return turn.member;
    }

    async function run(call: Call): Promise<Answer> {
      try {
        const answer = await (turn?.member ?? (await move())).run(call);
        calls.push(call);
        return answer;
      } catch (error) {
        if (moved) throw error;
        if (!failed) onFailure(error);
        failed = true;
        return (await move()).run(call);
      }
    }

    return { member: { run, forget: () => turn?.member.forget() }, release: () => turn?.release() };
  }

  return { take };
}
