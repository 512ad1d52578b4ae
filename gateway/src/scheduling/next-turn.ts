/** However many marks are arriving, other work gets a turn this often. */
const LONGEST_WAIT_MS = 12;

const waiting: (() => void)[] = [];
let urgent = 0;
let lastTurnAt = 0;

function giveTurn(): void {
  if (urgent > 0 && performance.now() - lastTurnAt < LONGEST_WAIT_MS) return void setTimeout(giveTurn, 1);
  lastTurnAt = performance.now();
  waiting.shift()?.();
  if (waiting.length > 0) setImmediate(giveTurn);
}

/**
 * For long work, between its steps. One piece goes on for each round of the event loop, and none while a check-in is under
 * way: that takes a dozen rounds, and would wait for everyone's step in each of them.
 */
export function nextTurn(): Promise<void> {
  return new Promise((resume) => {
    if (waiting.push(resume) > 1) return;
    lastTurnAt = performance.now();
    setImmediate(giveTurn);
  });
}

/** Long work gives way until this has settled. */
export function goFirst<Result>(work: Promise<Result>): Promise<Result> {
  urgent++;
  return work.finally(() => urgent--);
}
