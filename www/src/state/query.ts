import { effect, type ReadonlySignal } from "@preact/signals";
import type { Remote } from "comlink";
import { useLayoutEffect, useState } from "preact/hooks";
import type { CompilerApi } from "../workers/compiler.worker";
import { latestOnly } from "../workers/latest-only";
import { compiler, lastGood, reportFault } from "./compilation";
import { listedFunction, shownFunction } from "./focus";

export type Question<Answer, Name = string> = (
  api: Remote<CompilerApi>,
  functionName: Name,
) => Promise<Answer | undefined>;

export interface Reply<Answer, Name = string> {
  functionName: Name;
  answer: Answer;
}

/**
 * How a pane gets what it draws: asks the compiler about the shown function, and again whenever
 * the program, that function or `question` itself changes. The old reply stays until the new one
 * comes. It is `undefined` before the first, and `null` if there is nothing to show.
 */
export function useQuery<Answer>(question: Question<Answer>): Reply<Answer> | null | undefined {
  return useReply(question, shownFunction);
}

/** The same, for a pane that can also show the whole program. The name is then `null`. */
export function useListingQuery<Answer>(
  question: Question<Answer, string | null>,
): Reply<Answer, string | null> | null | undefined {
  return useReply(question, listedFunction);
}

function useReply<Answer, Name>(
  question: Question<Answer, Name>,
  subject: ReadonlySignal<Name | undefined>,
): Reply<Answer, Name> | null | undefined {
  const [reply, setReply] = useState<Reply<Answer, Name> | null>();

  // One queue serves every question, so holding down a key builds up no backlog.
  const [ask] = useState(() =>
    latestOnly(async (asked: Question<Answer, Name>, functionName: Name | undefined) => {
      if (functionName === undefined) return setReply(null);

      try {
        const answer = await compiler.call((api) => asked(api, functionName));
        setReply(answer === undefined ? null : { functionName, answer });
      } catch (error) {
        reportFault(error);
      }
    }),
  );

  useLayoutEffect(
    () =>
      effect(() => {
        if (lastGood.value) ask(question, subject.value);
      }),
    [ask, question, subject],
  );

  return reply;
}
