// Also used by the check-in page, so it must not import React.

import { noteServerTime, offsetAt } from '../../sdk/device-clock';
import { watchShelves } from '../../sdk/shelf';
import { type UnsentCall, unsentCalls } from '../../sdk/unsent';
import { fetchWithin } from '../api/deadline';
import { clearLoginOf, type Login, readLogin } from '../auth/stored-login';

/** Short, since a try that hangs holds up the next, and a repeat is harmless. */
const DEADLINE_MS = 10_000;
const RETRY_MS = 5000;
const NOT_A_VERDICT = ['UNAUTHENTICATED', 'UNAVAILABLE', 'BUSY', 'INTERNAL'];

interface Body {
  data?: { serverTime?: string; result?: { userErrors: { message: string }[] } } | null;
  errors?: { message: string; extensions: { code: string } }[];
}

async function post(gateway: string, { token }: Login, query: string, variables?: object) {
  const response = await fetchWithin(DEADLINE_MS, `${gateway}/graphql`, {
    method: 'POST',
    headers: { 'content-type': 'application/json', authorization: `Bearer ${token}` },
    body: JSON.stringify({ query, variables }),
  });
  const { data, errors: [error] = [] } = (await response.json()) as Body;
  if (error?.extensions.code === 'UNAUTHENTICATED') clearLoginOf(token);
  if (error ? NOT_A_VERDICT.includes(error.extensions.code) : !data) throw new Error('No verdict');
  return { ...data, refusal: error?.message ?? data?.result?.userErrors[0]?.message };
}

async function sendAll(gateway: string, login: Login, onSent: (call: UnsentCall) => void): Promise<void> {
  const owner = login.user.id;
  const isDue = ({ refusal, notBefore = 0 }: UnsentCall) =>
    !refusal && (notBefore <= Date.now() || notBefore > Date.now() + 60_000);
  const due = async () => (await unsentCalls.all(owner)).filter(isDue);
  if ((await due()).length === 0) return;
  const { serverTime = '' } = await post(gateway, login, 'query Clock { serverTime }');
  const now = noteServerTime(serverTime);
  const madeAt = ({ moments }: UnsentCall) => Math.min(...Object.values(moments));

  for (const call of (await due()).sort((one, other) => madeAt(one) - madeAt(other))) {
    if (readLogin()?.token !== login.token) return;
    const offset = offsetAt(madeAt(call), call.clock, now);
    const moments = Object.entries(call.moments).map(([name, at]) => [name, new Date(at + offset)] as const);
    const { refusal } = await post(gateway, login, call.mutation, {
      ...call.variables,
      ...Object.fromEntries(moments),
    });
    await (refusal ? unsentCalls.put(owner, { ...call, refusal }) : unsentCalls.remove(owner, call.id));
    if (!refusal) onSent(call);
  }
}

/** Sends what waits of whoever is logged in: now, when more is added, when the network returns, and every few seconds. */
export function keepSending(gateway: string, onSent: (call: UnsentCall) => void): () => void {
  let sending = false;
  function attempt() {
    const login = readLogin();
    if (sending || !login) return;
    sending = true;
    void sendAll(gateway, login, onSent)
      .catch(() => undefined)
      .finally(() => (sending = false));
  }
  const timer = setInterval(attempt, RETRY_MS * (1 + Math.random() / 2));
  const stopWatching = watchShelves(attempt);
  addEventListener('online', attempt);
  attempt();
  return () => {
    clearInterval(timer);
    stopWatching();
    removeEventListener('online', attempt);
  };
}
