// The worker's copies of the pages' own files. No request here carries a token, and no answer of the API is kept.

import { filesOf, type Manifest } from '../remotes/remote-files';
import type { KeepRequest } from './scope';

const CACHES = { app: 'haazir-app', checkIn: 'haazir-check-in' };

const VERSION = '/kept-version';
const DEADLINE_MS = 60_000;
const ASSET = /\/assets\/[\w.-]+/g;

async function download(url: string, accept = '*/*'): Promise<Response> {
  const request = new AbortController();
  setTimeout(() => request.abort(), DEADLINE_MS);
  const response = await fetch(url, { headers: { accept }, signal: request.signal });
  if (!response.ok || response.redirected) throw new Error(`${url} answered ${response.status}`);
  return response;
}

/** The files whose names never change, and the hashed ones that those name. */
async function survey({ manifestUrl }: KeepRequest) {
  const entries = new Map([['/config.json', await download('/config.json')]]);
  const assets = ['/favicon.svg'];
  for (const path of manifestUrl ? ['/', '/c'] : ['/c']) {
    const page = await download(path, 'text/html');
    assets.push(...((await page.clone().text()).match(ASSET) ?? []));
    entries.set(path, page);
  }
  if (manifestUrl) {
    assets.push(...((await (await download('/shell-files.json')).json()) as string[]));
    const manifest = await download(manifestUrl);
    assets.push(...filesOf(manifestUrl, (await manifest.clone().json()) as Manifest, ['sync', 'async']));
    entries.set(manifestUrl, manifest);
  }
  return { entries, assets };
}

/** Replaces a copy only once all of the new one has arrived, so that what is kept always fits together. */
export async function keepCopies(request: KeepRequest): Promise<void> {
  const cache = await caches.open(request.manifestUrl ? CACHES.app : CACHES.checkIn);
  if ((await (await cache.match(VERSION))?.text()) === request.version) return;
  const { entries, assets } = await survey(request);
  // One at a time, so that the page and the rest of the hall have the network first.
  for (const url of assets)
    if (!(await cache.match(url, { ignoreVary: true }))) await cache.put(url, await download(url));
  for (const [url, response] of entries) await cache.put(url, response);

  const wanted = [...assets, ...entries.keys()].map((url) => new URL(url, location.origin).href);
  for (const old of await cache.keys()) if (!wanted.includes(old.url)) await cache.delete(old);
  await cache.put(VERSION, new Response(request.version));
}

export async function copyOf(url: string): Promise<Response | undefined> {
  const order = url === '/c' ? [CACHES.checkIn, CACHES.app] : [CACHES.app, CACHES.checkIn];
  for (const cacheName of order) {
    const copy = await caches.match(url, { cacheName, ignoreVary: true }).catch(() => undefined);
    if (copy) return copy;
  }
  return undefined;
}

export async function forgetCopies(): Promise<void> {
  await Promise.all(Object.values(CACHES).map((name) => caches.delete(name)));
}
