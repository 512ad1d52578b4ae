import { webConfig } from './gateway';

type Files = Record<'js' | 'css', { sync: string[] }>;

interface Manifest {
  metaData: { remoteEntry: { name: string } };
  exposes: { assets: Files }[];
}

function prefetch(href: string): void {
  document.head.append(Object.assign(document.createElement('link'), { rel: 'prefetch', href }));
}

/** Warms the cache with the shell and the student's pages, so that the next tap is quick. */
export async function prefetchApp(): Promise<void> {
  const html = await (await fetch('/student', { headers: { accept: 'text/html' } })).text();
  for (const [asset] of html.matchAll(/\/assets\/[\w.-]+/g)) prefetch(asset);

  const manifestUrl = new URL((await webConfig()).remotes['mf-student'], location.origin);
  const { metaData, exposes } = (await (await fetch(manifestUrl)).json()) as Manifest;
  const files = exposes.flatMap(({ assets }) => [...assets.js.sync, ...assets.css.sync]);
  for (const file of [metaData.remoteEntry.name, ...files]) prefetch(new URL(file, manifestUrl).href);
}
