// Also used by the check-in page, so it must not import React.

export const READ_DEADLINE_MS = 20_000;
export const WRITE_DEADLINE_MS = 30_000;

/** A fetch that fails unless the whole answer has arrived in time. */
export async function fetchWithin(ms: number, url: string, init?: RequestInit): Promise<Response> {
  const request = new AbortController();
  const timer = setTimeout(() => request.abort(), ms);
  try {
    const response = await fetch(url, { ...init, signal: request.signal });
    await response.clone().arrayBuffer();
    return response;
  } finally {
    clearTimeout(timer);
  }
}
