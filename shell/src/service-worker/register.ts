// Also used by the check-in page, so it must not import React.

import type { RemoteName } from '@haazir/schema';
import { fetchConfig } from '../config/fetch-config';
import { fetchOnce } from '../config/fetch-once';
import type { KeepRequest } from './scope';

/** Has this page kept for use with no network, with a remote if one is named. Only HTTPS and localhost have workers. */
export async function keepForOffline(remote?: RemoteName): Promise<void> {
  if (!('serviceWorker' in navigator)) return;
  const config = await fetchConfig();
  if (!config.serviceWorker) return void (await (await navigator.serviceWorker.getRegistration())?.update());

  const manifestUrl = remote && new URL(config.remotes[remote], location.origin).href;
  const version = JSON.stringify([
    config,
    document.querySelector('script[defer]')?.getAttribute('src'),
    manifestUrl && (await (await fetchOnce(manifestUrl)).text()),
  ]);
  await navigator.serviceWorker.register('/sw.js');
  const request: KeepRequest = { version, manifestUrl };
  (await navigator.serviceWorker.ready).active?.postMessage(request);
}
