import { SECOND } from '@haazir/schema';
import { lookup } from 'node:dns';
import { request as plainRequest } from 'node:http';
import { request as secureRequest } from 'node:https';
import type { LookupFunction } from 'node:net';
import type { Failure, Post } from '../domain/outbox/delivery';
import { isPublicAddress, objectionToUrl, PRIVATE_ADDRESS } from '../domain/outbox/public-address';
import { reasonOf } from '../operator-error';

const PATIENCE = 15 * SECOND;

/** The addresses that are checked are the very ones that are connected to, so a name cannot change its answer in between. */
const publicLookup: LookupFunction = (name, options, done) =>
  lookup(name, options, (error, found, family) => {
    const addresses = error ? [] : typeof found === 'string' ? [found] : found.map(({ address }) => address);
    done(error ?? (addresses.every(isPublicAddress) ? null : new Error(PRIVATE_ADDRESS)), found, family);
  });

/** It follows no redirect, and reads nothing of the answer but its status. */
export function post(
  { url, headers, body }: Post,
  allowsPrivate: boolean,
  stop: AbortSignal,
): Promise<Failure | undefined> {
  const objection = objectionToUrl(url, allowsPrivate);
  if (objection) return Promise.resolve({ error: objection, blame: 'recipient', mayHaveArrived: false });
  return new Promise((resolve) => {
    const request = (url.toLowerCase().startsWith('https:') ? secureRequest : plainRequest)(url, {
      method: 'POST',
      headers: { 'user-agent': 'Haazir', ...headers },
      lookup: allowsPrivate ? undefined : publicLookup,
      agent: false,
      signal: stop,
    });
    const deadline = setTimeout(
      () => request.destroy(new Error(`No answer in ${PATIENCE / SECOND} seconds`)),
      PATIENCE,
    );
    request.on('close', () => clearTimeout(deadline));
    request.on('error', (error) =>
      resolve({ error: reasonOf(error).slice(0, 300), blame: 'temporary', mayHaveArrived: true }),
    );
    request.on('response', (response) => {
      const { statusCode: status = 0 } = response.destroy();
      const blame = status === 410 ? 'recipient' : 'temporary';
      resolve(
        status >= 200 && status < 300
          ? undefined
          : { error: `It answered ${status}`, blame, status, mayHaveArrived: false },
      );
    });
    request.end(body);
  });
}
