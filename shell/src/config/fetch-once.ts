import { fetchWithin, READ_DEADLINE_MS } from '../api/deadline';

// On the page, and not in this module, because the head start and the app are separate bundles.
const page = globalThis as { haazirAnswers?: Map<string, Promise<Response>> };

export function forgetAnswer(url: string): void {
  page.haazirAnswers?.delete(url);
}

/** Asks for an address once in a page's life, however many scripts want it. A failure is not remembered. */
export async function fetchOnce(url: string, deadlineMs = READ_DEADLINE_MS): Promise<Response> {
  const answers = (page.haazirAnswers ??= new Map<string, Promise<Response>>());
  let answer = answers.get(url);
  if (!answer) {
    answer = fetchWithin(deadlineMs, url);
    answers.set(url, answer);
    answer.then(
      ({ ok }) => ok || forgetAnswer(url),
      () => forgetAnswer(url),
    );
  }
  return (await answer).clone();
}
