// Also used by the check-in page, so it must not import React.

import { forgetReturnAddress } from './return-address';
import { revoke } from './revocations';
import { clearLogin, readLogin } from './stored-login';

/** Ends the login, here at once and on the server as soon as it can be reached, and leaves nothing of it in this tab. */
export function logOut(gateway: string): void {
  const token = readLogin()?.token;
  if (token) revoke(gateway, token);
  forgetReturnAddress();
  sessionStorage.clear();
  clearLogin();
}
