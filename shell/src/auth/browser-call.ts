// Also used by the check-in page, so it must not import React.

import { BROWSER_HEADER, BROWSER_PATH } from '@haazir/schema';
import { fetchWithin, READ_DEADLINE_MS } from '../api/deadline';

/** One of the few calls that use a cookie. */
export function callWithCookies(
  gateway: string,
  name: 'keep' | 'restore' | 'finish',
  fields: object = {},
  token?: string,
): Promise<Response> {
  return fetchWithin(READ_DEADLINE_MS, `${gateway}${BROWSER_PATH}/${name}`, {
    method: 'POST',
    credentials: 'include',
    headers: {
      'content-type': 'application/json',
      [BROWSER_HEADER]: '1',
      ...(token && { authorization: `Bearer ${token}` }),
    },
    body: JSON.stringify(fields),
  });
}
