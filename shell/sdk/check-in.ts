// Shared with the check-in page, so nothing here may import React.

export const DEVICE_KEY = 'haazir.device';
const ATTEMPT_MS = 8000;
const PAUSES_MS = [500, 1000, 2000, 3000, 4000, 4000, 4000, 4000];

export const MARK_FAILED = 'Failed to mark attendance. Please try again.';
export const STILL_TRYING = 'No answer yet. Trying again...';

/** A random id for this browser, which outlives a logout. It says nothing about the device or the person. */
export function deviceId(): string {
  // Not randomUUID, which a plain HTTP page lacks.
  const id = localStorage.getItem(DEVICE_KEY) ?? crypto.getRandomValues(new Uint32Array(3)).join('-');
  localStorage.setItem(DEVICE_KEY, id);
  return id;
}

/** Tells this browser's people apart, in what outlives their login, without saying who they are. */
export function fingerprintOf(userId: string): string {
  let hash = 2_166_136_261;
  for (const character of userId) hash = Math.imul(hash ^ character.charCodeAt(0), 16_777_619);
  return (hash >>> 0).toString(36);
}

interface Persistence {
  /** Whether a failure is the server's last word, which trying again would not change. */
  isFinal?: (error: unknown) => boolean;
  onRetry: () => void;
}

/**
 * Sends until the server answers, or nine tries have failed. Marking twice is harmless, so a try that has gone
 * quiet is not cancelled: whichever answer comes first is taken.
 */
export function untilAnswered<Answer>(
  send: () => Promise<Answer>,
  { isFinal, onRetry }: Persistence,
): Promise<Answer> {
  let timer: ReturnType<typeof setTimeout> | undefined;
  let settled = false;
  return new Promise<Answer>((resolve, reject) => {
    function attempt(tries: number) {
      let givenUp = false;
      function moveOn() {
        if (givenUp || settled) return;
        givenUp = true;
        clearTimeout(timer);
        const pause = PAUSES_MS[tries];
        if (pause === undefined) return reject(new Error('The server did not answer'));
        onRetry();
        timer = setTimeout(() => attempt(tries + 1), pause);
      }
      timer = setTimeout(moveOn, ATTEMPT_MS);
      send().then(resolve, (error: Error) => (isFinal?.(error) ? reject(error) : moveOn()));
    }
    attempt(0);
  }).finally(() => {
    settled = true;
    clearTimeout(timer);
  });
}
