import { fetchWithin, READ_DEADLINE_MS } from '../api/deadline';
import { fetchConfig } from '../config/fetch-config';
import { fetchOnce } from '../config/fetch-once';
import { warmRemote } from '../remotes/remote-files';

/** Warms the cache with the shell and the student's pages, so that the next tap is quick. */
export async function prefetchApp(): Promise<void> {
  const html = await (
    await fetchWithin(READ_DEADLINE_MS, '/student', { headers: { accept: 'text/html' } })
  ).text();
  for (const [asset] of html.matchAll(/\/assets\/(?!polyfills)[\w.-]+/g))
    document.head.append(Object.assign(document.createElement('link'), { rel: 'prefetch', href: asset }));

  const manifestUrl = new URL((await fetchConfig()).remotes['mf-student'], location.origin).href;
  await warmRemote(manifestUrl, await fetchOnce(manifestUrl), 'prefetch');
}
