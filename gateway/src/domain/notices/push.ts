import { noInput, text, webAddress } from '@haazir/schema';
import { ECDH } from 'node:crypto';
import { generateVAPIDKeys, type VapidKeys } from 'web-push';
import * as z from 'zod';
import { execute, executeOne, sql } from '../../db/sql';
import { can } from '../access/capabilities';
import type { Context } from '../core/context';
import { refuseInvalid } from '../core/domain-error';
import { command, query } from '../core/use-case';

/** An endpoint is whatever a browser says, so only those of the browser makers' own services are written to. */
const PUSH_SERVICES =
  /^https:\/\/(fcm\.googleapis\.com|[\w.-]+\.(push\.services\.mozilla\.com|notify\.windows\.com|push\.apple\.com))$/;

export function isPushService({ site }: Context, origin: string): boolean {
  return PUSH_SERVICES.test(origin) || site.push.origins.includes(origin);
}

/** The server's own, made on first use. Subscriptions are tied to them, so they are in the database and its backups. */
export async function pushKeys({ em }: Context): Promise<VapidKeys> {
  const keys = sql`public_key as "publicKey", private_key as "privateKey"`;
  const [stored] = await execute<VapidKeys>(em, sql`select ${keys} from push_keys`);
  if (stored) return stored;
  const { publicKey, privateKey } = generateVAPIDKeys();
  return executeOne(
    em,
    sql`insert into push_keys values (true, ${publicKey}, ${privateKey}) on conflict (only_row) do update set only_row = true returning ${keys}`,
  );
}

export const readPushKey = query({
  needs: can.useOwnAccount,
  whileWaiting: true,
  input: noInput,
  run: async (context) => (await pushKeys(context)).publicKey,
});

function isPublicKey(key: string): boolean {
  try {
    return ECDH.convertKey(key, 'prime256v1', 'base64url', 'base64url') === key;
  } catch {
    return false;
  }
}

/** It belongs to the login, so logging out ends it, and the next person on the phone gets nothing of this one's. */
export const subscribeToPush = command({
  needs: can.useOwnAccount,
  needsLogin: true,
  whileWaiting: true,
  input: z.object({
    endpoint: webAddress,
    p256dh: text('p256dh', { max: 100 }).refine(isPublicKey, 'p256dh is not a public key'),
    auth: text('auth', { max: 100 }).regex(/^[\w-]{22,}$/, 'auth is not a secret of 16 bytes'),
  }),
  async run(context, { endpoint, p256dh, auth }) {
    const { em, actor } = context;
    const { origin } = new URL(endpoint);
    if (!isPushService(context, origin))
      refuseInvalid([
        { field: 'endpoint', message: "This browser's push service is not one that Haazir sends to" },
      ]);
    await execute(
      em,
      sql`delete from push_subscription where token_id = ${actor.tokenId} or endpoint = ${endpoint}`,
    );
    await execute(
      em,
      sql`insert into push_subscription values (gen_random_uuid(), ${actor.tokenId}, ${endpoint}, ${origin}, ${p256dh}, ${auth})`,
    );
  },
});

export const unsubscribeFromPush = command({
  needs: can.useOwnAccount,
  needsLogin: true,
  whileWaiting: true,
  input: noInput,
  run: ({ em, actor }) => execute(em, sql`delete from push_subscription where token_id = ${actor.tokenId}`),
});
