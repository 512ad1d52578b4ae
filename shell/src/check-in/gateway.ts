import { fetchConfig } from '../config/fetch-config';

const ATTEMPT_MS = 8000;

export interface Answer<Payload> {
  payload?: Payload;
  /** Why it was refused, whether at the top level or in the payload. */
  refusal?: { code: string; message: string };
}

interface Body<Payload> {
  data?: { result: Payload & { userErrors: { code: string; message: string }[] } } | null;
  errors?: { message: string; extensions: { code: string } }[];
}

let gateway: string | undefined;

/** Runs a mutation whose payload is aliased as `result`. Throws when the server gave no verdict. */
export async function send<Payload>(
  query: string,
  variables: object,
  token?: string,
): Promise<Answer<Payload>> {
  gateway ??= (await fetchConfig()).gateway;
  const patience = new AbortController();
  setTimeout(() => patience.abort(), ATTEMPT_MS);
  const response = await fetch(`${gateway}/graphql`, {
    method: 'POST',
    headers: { 'content-type': 'application/json', ...(token && { authorization: `Bearer ${token}` }) },
    body: JSON.stringify({ query, variables }),
    signal: patience.signal,
  });
  const { data, errors = [] } = (await response.json()) as Body<Payload>;
  if (data) return { payload: data.result, refusal: data.result.userErrors[0] };
  const [error] = errors;
  if (!error || !['UNAUTHENTICATED', 'FORBIDDEN'].includes(error.extensions.code))
    throw new Error(error?.message);
  return { refusal: { code: error.extensions.code, message: error.message } };
}
