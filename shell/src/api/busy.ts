/** How long to wait before sending a request again that the gateway was too busy for. Spread out, like a hall's other waits. */
export function pauseWhenBusy(retryAfter: string | null): Promise<void> {
  return new Promise((resume) =>
    setTimeout(resume, (Number(retryAfter) || 2) * (1000 + Math.random() * 1000)),
  );
}

/** On `/graphql`, 429 always means that nothing was done. The caller's deadline ends the tries, by its signal. */
export const fetchUntilServed: typeof fetch = async (url, init) => {
  for (;;) {
    const response = await fetch(url, init);
    if (response.status !== 429) return response;
    await pauseWhenBusy(response.headers.get('retry-after'));
  }
};
