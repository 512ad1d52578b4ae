import { isRole, keptCookieName } from '@haazir/schema';
import { fingerprintOf } from '../../sdk/check-in';
import type { HostUser } from '../../sdk/contract';
import { CLOCK_KEY } from '../../sdk/device-clock';

// Also used by the check-in page, so it must not import React.

export interface Login {
  token: string;
  user: HostUser;
}

const LAST_USER = 'haazir.lastUser';
/** That a cookie can restore this login. When it is gone and the cookie is not, the browser has cleared its storage. */
export const KEPT_KEY = 'haazir.restorable';

let cached: { raw: string; login: Login | null } | undefined;

function parseUser(json: string | null): HostUser | null {
  try {
    const user = JSON.parse(json ?? '') as Partial<HostUser> | null;
    if (!user || !isRole(user.role)) return null;
    const text = (value: unknown) => (typeof value === 'string' ? value : '');
    const { id, name, email, role, collegeName, confirmed, timeZone, can, isClerk } = user;
    return {
      id: text(id),
      name: text(name),
      email: text(email),
      role,
      collegeName: text(collegeName) || null,
      confirmed: confirmed !== false,
      timeZone: text(timeZone) || undefined,
      can: Array.isArray(can) ? can.map(text) : undefined,
      isClerk: isClerk === true || undefined,
    };
  } catch {
    return null;
  }
}

/** The same object until the stored values change. */
export function readLogin(): Login | null {
  const token = localStorage.getItem('token');
  const json = localStorage.getItem('user');
  const raw = `${token} ${json}`;
  if (cached?.raw !== raw) {
    const user = parseUser(json);
    cached = { raw, login: token && /^[!-~]+$/.test(token) && user ? { token, user } : null };
  }
  return cached.login;
}

/** The fingerprint of whoever is logged in, or was last. */
export function lastUser(): string | undefined {
  const user = readLogin()?.user;
  return user ? fingerprintOf(user.id) : (localStorage.getItem(LAST_USER) ?? undefined);
}

/** At once, since the server may not hear of a logout for a while. */
function forgetCookie(): void {
  if (!localStorage.getItem('token')) return;
  document.cookie = `${keptCookieName(location.port)}=; path=/; max-age=0`;
  localStorage.removeItem(KEPT_KEY);
}

function forget(): void {
  forgetCookie();
  const leaving = lastUser();
  if (leaving) localStorage.setItem(LAST_USER, leaving);
  localStorage.removeItem('token');
  localStorage.removeItem('user');
  localStorage.removeItem(CLOCK_KEY);
}

export function storeLogin({ token, user }: Login): void {
  if (token !== localStorage.getItem('token')) forgetCookie();
  // The token goes last, so that another tab never sees it without its user.
  localStorage.setItem('user', JSON.stringify(user));
  localStorage.setItem('token', token);
  dispatchEvent(new Event('userLogin'));
}

export function clearLogin(): void {
  forget();
  dispatchEvent(new Event('userLogout'));
}

/** For a 401. An answer to an older token must not sign out a newer login. */
export function clearLoginOf(token: string | undefined): void {
  if (token && readLogin()?.token === token) clearLogin();
}

/** Calls back on a login or logout, in this tab or another. Stored values that cannot be read are cleared. */
export function watchLogin(onChange: () => void): () => void {
  const onLogout = () => {
    forget();
    onChange();
  };
  if (!readLogin()) forget();
  addEventListener('storage', onChange);
  // A page that comes back from the back-forward cache has heard nothing meanwhile.
  addEventListener('pageshow', onChange);
  addEventListener('userLogin', onChange);
  addEventListener('userLogout', onLogout);
  return () => {
    removeEventListener('storage', onChange);
    removeEventListener('pageshow', onChange);
    removeEventListener('userLogin', onChange);
    removeEventListener('userLogout', onLogout);
  };
}
