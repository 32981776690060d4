import { effect } from "@preact/signals";
import type { Remote } from "comlink";
import { useEffect, useState } from "preact/hooks";
import type { CompilerApi } from "../workers/compiler.worker";
import { latestOnly } from "../workers/latest-only";
import { compiler, lastGood, reportFault } from "./compilation";
import { shownFunction } from "./focus";

export type Question<Answer> = (
  api: Remote<CompilerApi>,
  functionName: string,
) => Promise<Answer | undefined>;

export interface Reply<Answer> {
  functionName: string;
  answer: Answer;
}

/**
 * How a pane gets what it draws: asks the compiler about the shown function, and again whenever
 * the program, that function or `question` itself changes. The old reply stays until the new one
 * comes. It is `undefined` before the first, and `null` if there is nothing to show.
 */
export function useQuery<Answer>(question: Question<Answer>): Reply<Answer> | null | undefined {
  const [reply, setReply] = useState<Reply<Answer> | null>();

  useEffect(() => {
    const ask = latestOnly(async (functionName: string | undefined) => {
      if (functionName === undefined) return setReply(null);

      try {
        const answer = await compiler.call((api) => question(api, functionName));
        setReply(answer === undefined ? null : { functionName, answer });
      } catch (error) {
        reportFault(error);
      }
    });

    return effect(() => {
      if (lastGood.value) ask(shownFunction.value);
    });
  }, [question]);

  return reply;
}
