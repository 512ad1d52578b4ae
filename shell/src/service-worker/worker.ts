// Lets the pages open with no network. The network always comes first, so nobody is kept on an old build.

import { copyOf, keepCopies } from './copies';
import { type FetchEvent, worker } from './scope';
import { showPushedNotices } from './push';

const PATIENCE_MS = 3000;
/** One page needs three files in turn. Once the first has gone unanswered, the others do not wait as long. */
const DOUBTED_FOR_MS = 10_000;
const DOUBTING_PATIENCE_MS = 300;
const APP_PAGE = /^\/($|(dashboard|login|account|professor|student)(\/|$))/;

let doubtedUntil = 0;

async function fromNetwork({ request, preloadResponse }: FetchEvent): Promise<Response> {
  return (await preloadResponse) ?? fetch(request);
}

async function networkFirst(event: FetchEvent, keptAs: string): Promise<Response> {
  const network = fromNetwork(event);
  const patience = Date.now() < doubtedUntil ? DOUBTING_PATIENCE_MS : PATIENCE_MS;
  const answer = await Promise.race([
    network.catch(() => undefined),
    new Promise<undefined>((giveUp) => setTimeout(giveUp, patience)),
  ]);
  const isSound = answer && answer.status < 500;
  doubtedUntil = isSound ? 0 : Date.now() + DOUBTED_FOR_MS;
  return isSound ? answer : ((await copyOf(keptAs)) ?? network);
}

worker.addEventListener('fetch', (event) => {
  const { method, mode, url } = event.request;
  const { pathname } = new URL(url);
  if (method !== 'GET') return;
  if (mode === 'navigate') {
    const keptAs = pathname === '/c' ? '/c' : APP_PAGE.test(pathname) && '/';
    // Every navigation has been sent already, as a preload. Left unanswered here, it would be sent again.
    event.respondWith(keptAs ? networkFirst(event, keptAs) : fromNetwork(event));
  } else if (/\/(config|mf-manifest)\.json$/.test(pathname)) event.respondWith(networkFirst(event, url));
  else if (/\/assets\/|^\/favicon\.svg$/.test(pathname))
    event.respondWith(copyOf(url).then((copy) => copy ?? fetch(event.request)));
});

let keeping: Promise<unknown> = Promise.resolve();
worker.addEventListener('message', (event) => {
  // After a failure the older copy stands, and the next visit tries again.
  keeping = keeping.then(() => keepCopies(event.data)).catch(console.warn);
  event.waitUntil(keeping);
});

showPushedNotices();

worker.addEventListener('install', (event) => event.waitUntil(worker.skipWaiting()));
worker.addEventListener('activate', (event) =>
  event.waitUntil(Promise.all([worker.registration.navigationPreload?.enable(), worker.clients.claim()])),
);
