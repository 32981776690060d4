/**
 * Wraps a slow task so that one runs at a time. A request made meanwhile waits for it, and takes
 * the place of any that was waiting. So there is no fixed delay, and no queue builds up.
 */
export function latestOnly<Arguments extends unknown[]>(
  task: (...values: Arguments) => Promise<void>,
): (...values: Arguments) => void {
  let waiting: Arguments | undefined;
  let busy = false;

  function startNext(): void {
    const values = waiting;

    waiting = undefined;
    busy = values !== undefined;

    if (values) task(...values).finally(startNext);
  }

  return (...values) => {
    waiting = values;
    if (!busy) startNext();
  };
}
