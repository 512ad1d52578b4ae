// Single sign-on comes back to the login page, whoever is logged in, and must stay there until it has moved on by itself.

import { type GivenLogin, keepLogin } from './keep-login';
import { readLogin } from './stored-login';

const opener = readLogin()?.token;

/** The token that it gave. A login starts the whole app afresh, before the address has changed. */
let given: string | undefined;

export const hasSignedOn = () => given !== undefined;

export function keepSignOn(login: GivenLogin): void {
  given = login.token;
  keepLogin(login);
}

export function isSigningOn(search: string, token: string): boolean {
  return new URLSearchParams(search).has('sso') && [opener, given].includes(token);
}
