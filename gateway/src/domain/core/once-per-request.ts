import type { Context } from './context';

const answers = new WeakMap<Context['em'], Map<string, Promise<unknown>>>();

/** Lets the fields of one request share a costly read, until the request writes. `key` names the read and its input. */
export function oncePerRequest<Result>(
  { em }: Context,
  key: string,
  read: () => Promise<Result>,
): Promise<Result> {
  if (em.isInTransaction()) return read();
  const known = answers.get(em) ?? new Map<string, Promise<unknown>>();
  const answer = known.get(key) ?? read();
  answers.set(em, known.set(key, answer));
  return answer as Promise<Result>;
}

export function forgetAnswers({ em }: Context): void {
  answers.delete(em);
}
