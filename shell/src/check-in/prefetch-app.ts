import { warmRemote } from '../remotes/remote-files';
import { webConfig } from './gateway';

/** Warms the cache with the shell and the student's pages, so that the next tap is quick. */
export async function prefetchApp(): Promise<void> {
  const html = await (await fetch('/student', { headers: { accept: 'text/html' } })).text();
  for (const [asset] of html.matchAll(/\/assets\/[\w.-]+/g))
    document.head.append(Object.assign(document.createElement('link'), { rel: 'prefetch', href: asset }));

  const manifestUrl = new URL((await webConfig()).remotes['mf-student'], location.origin).href;
  await warmRemote(manifestUrl, await fetch(manifestUrl), 'prefetch');
}
