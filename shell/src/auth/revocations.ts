// Also used by the check-in page, so it must not import React.

import { fetchWithin, READ_DEADLINE_MS } from '../api/deadline';

// A logout takes effect in the browser at once. Its token stays here only until the server has heard of it.
const PREFIX = 'haazir.revoke.';
const RETRY_MS = 15_000;

async function send(gateway: string, key: string): Promise<void> {
  const headers = { authorization: `Bearer ${key.slice(PREFIX.length)}` };
  const { ok, status } = await fetchWithin(READ_DEADLINE_MS, `${gateway}/auth/logout`, {
    method: 'POST',
    headers,
    keepalive: true,
  });
  if (ok || status === 401) localStorage.removeItem(key);
}

function sendAll(gateway: string): void {
  for (const key of Object.keys(localStorage))
    if (key.startsWith(PREFIX)) send(gateway, key).catch(() => undefined);
}

export function revoke(gateway: string, token: string): void {
  localStorage.setItem(PREFIX + token, '');
  sendAll(gateway);
}

/** Sends those that are still owed: now, when the network returns, and every so often. Returns the way to stop. */
export function keepRevoking(gateway: string): () => void {
  const retry = () => sendAll(gateway);
  const timer = setInterval(retry, RETRY_MS);
  addEventListener('online', retry);
  retry();
  return () => {
    clearInterval(timer);
    removeEventListener('online', retry);
  };
}
