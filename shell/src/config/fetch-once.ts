// On the page, and not in this module, because the head start and the app are separate bundles.
const page = globalThis as { haazirAnswers?: Map<string, Promise<Response>> };

/** Asks for an address once in a page's life, however many scripts want it. */
export async function fetchOnce(url: string): Promise<Response> {
  const answers = (page.haazirAnswers ??= new Map<string, Promise<Response>>());
  const answer = answers.get(url) ?? fetch(url);
  answers.set(url, answer);
  return (await answer).clone();
}
