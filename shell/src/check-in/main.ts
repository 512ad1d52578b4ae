// The page behind the QR's link. It marks without React, so that a slow phone has little to fetch.

import './check-in.css';
import { MARK_FAILED, STILL_TRYING } from '../../sdk/check-in';
import { SCAN_KEPT } from '../../sdk/kept-scan';
import { arrivedBy } from '../arrival';
import { keepRestorable, restoreLogin } from '../auth/restoring';
import { keepRevoking } from '../auth/revocations';
import { readLogin } from '../auth/stored-login';
import { fetchConfig } from '../config/fetch-config';
import { keepForOffline } from '../service-worker/register';
import { keepSending } from '../unsent/send';
import { gatewayFor } from './gateway';
import { prefetchApp } from './prefetch-app';
import { HOME, KEPT_SCAN_SENT, NOT_MARKED } from './verdicts';
import { type Action, show, type View } from './view';
import { resume, scan, type Step } from './visit';

const PREFETCH_AFTER_MS = 1000;
const RECHECK_MS = 15_000;
const WORKING: View = { state: 'working', title: 'Marking your attendance…' };

let latest = 0;
let showsKeptScan = false;

/** Takes a step as whoever is logged in now. A later step takes the screen from an earlier one. */
async function run(step: Step, quietly = false): Promise<void> {
  const turn = ++latest;
  const login = readLogin();
  const showIfLatest = (view: View) => turn === latest && show(view);
  // A button is for the person to whom it was shown.
  const button = (label: string, next: Step): Action => [
    label,
    () => void run(readLogin()?.token === login?.token ? next : resume(false)),
  ];
  const showWaiting = (kept = false) =>
    quietly ||
    showIfLatest({
      state: 'working',
      title: 'Not marked yet',
      detail: `${STILL_TRYING} ${kept ? SCAN_KEPT : 'Keep this page open.'}`,
      actions: kept ? [HOME] : [],
    });
  const gateway = gatewayFor(login?.token, showWaiting);
  if (!quietly) show(WORKING);
  const failed: View = { ...NOT_MARKED, detail: MARK_FAILED, actions: [button('Try Again', step)] };
  const view = await step({ login, gateway, button, showWaiting }).catch(() =>
    quietly ? undefined : failed,
  );
  if (view) showIfLatest(view);
  if (turn === latest) showsKeptScan = view?.kept === true;
  // A scan that waits for approval turns into its tick by itself.
  if (!view || view.state === 'held')
    setTimeout(() => turn === latest && void run(resume(false), true), RECHECK_MS);
}

/** Reading the token takes it out of the address and the history, so that nobody comes back to it. */
function takeToken(): string {
  const qrToken = location.hash.slice(1);
  history.replaceState(null, '', location.pathname);
  return qrToken;
}

async function begin(arrival: NavigationTimingType): Promise<void> {
  const qrToken = takeToken();
  await restoreLogin();
  return run(qrToken && arrival !== 'back_forward' ? scan(qrToken) : resume(arrival === 'reload'));
}

addEventListener('hashchange', () => void begin('navigate'));
addEventListener('storage', ({ key }) => (key === 'token' || key === null) && void run(resume(false)));
// The back-forward cache keeps the page as it was left, and someone else may be holding the phone by then.
addEventListener('pagehide', () => {
  latest++;
  show(WORKING);
});
addEventListener('pageshow', ({ persisted }) => persisted && void run(resume(false)));

async function afterwards(): Promise<void> {
  const { gateway } = await fetchConfig();
  keepRevoking(gateway);
  keepRestorable(gateway).catch(() => undefined);
  keepSending(gateway, () => showsKeptScan && show(KEPT_SCAN_SENT));
  keepForOffline().catch(() => undefined);
  await prefetchApp();
}

void begin(arrivedBy()).then(() =>
  setTimeout(() => void afterwards().catch(() => undefined), PREFETCH_AFTER_MS),
);
