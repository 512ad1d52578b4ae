// Brings a student's login back after the browser has cleared its storage. Also used by the check-in page.

import { keptCookieName } from '@haazir/schema';
import { DEVICE_KEY, deviceId } from '../../sdk/check-in';
import { callWithCookies } from './browser-call';
import { type GivenLogin, keepLogin } from './keep-login';
import { KEPT_KEY, readLogin } from './stored-login';

const hasCookie = () => document.cookie.includes(`${keptCookieName(location.port)}=`);

/** Once for each login. A gateway on another origin cannot set a cookie that lasts. */
export async function keepRestorable(gateway: string): Promise<void> {
  const login = readLogin();
  if (gateway || login?.user.role !== 'student' || (hasCookie() && localStorage.getItem(KEPT_KEY))) return;
  const { ok } = await callWithCookies('', 'keep', { device: deviceId() }, login.token);
  if (ok) localStorage.setItem(KEPT_KEY, '1');
}

/** It asks only when the cookie has outlived the storage. After a failure, the person simply logs in. */
export async function restoreLogin(): Promise<void> {
  if (!hasCookie() || localStorage.getItem(KEPT_KEY) || readLogin()) return;
  try {
    const response = await callWithCookies('', 'restore');
    const { device, ...login } = (await response.json()) as GivenLogin & { device: string | null };
    if (!response.ok || readLogin()) return;
    if (device) localStorage.setItem(DEVICE_KEY, device);
    localStorage.setItem(KEPT_KEY, '1');
    keepLogin(login);
  } catch {
    // No signal, or no answer.
  }
}
