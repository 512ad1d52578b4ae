import {
  flag,
  optional,
  DAY,
  idInput,
  noInput,
  pageInput,
  SECOND,
  type WebhookEvent,
  webhookInput,
} from '@haazir/schema';
import { randomBytes, randomUUID } from 'node:crypto';
import { Webhook as Signer } from 'standardwebhooks';
import { execute, executeOne, sql } from '../../db/sql';
import { can } from '../access/capabilities';
import { audit } from '../core/audit';
import { type ActorContext, collegeOf } from '../core/context';
import { DomainError, notFound, refuseInvalid } from '../core/domain-error';
import { pageOfRows } from '../core/paging';
import { topics } from '../core/topics';
import { command, query } from '../core/use-case';
import { queueEvents } from '../outbox/announce';
import type { Post, Writer } from '../outbox/delivery';
import { objectionToUrl } from '../outbox/public-address';

const MAX_WEBHOOKS = 10;
/** Both secrets sign for this long after a change, so that a receiver can be changed over without losing an event. */
const OVERLAP = DAY;

interface Webhook {
  id: string;
  url: string;
  events: WebhookEvent[];
  createdAt: Date;
  disabledAt: Date | null;
}

const newSigningSecret = () => `whsec_${randomBytes(32).toString('base64')}`;
/** Its path may hold a secret of the receiver's. */
const hostOf = (url: string) => new URL(url).host;

const webhooksOf = (context: ActorContext) =>
  execute<Webhook>(
    context.em,
    sql`select id, url, string_to_array(events, ',') as events, created_at as "createdAt", disabled_at as "disabledAt"
        from webhook where college_id = ${collegeOf(context)} order by created_at, url`,
  );

async function findWebhook(context: ActorContext, id: string): Promise<Webhook> {
  const found = (await webhooksOf(context)).find((each) => each.id === id);
  if (!found) throw notFound('Webhook');
  return found;
}

function checkUrl({ site }: ActorContext, url: string): void {
  const message = objectionToUrl(url, site.webhooksAllowPrivate);
  if (message) refuseInvalid([{ field: 'url', message }]);
}

export const listWebhooks = query({ needs: can.manageIntegrations, input: noInput, run: webhooksOf });

export const createWebhook = command({
  needs: can.manageIntegrations,
  needsLogin: true,
  input: webhookInput,
  async run(context, { url, events }) {
    checkUrl(context, url);
    if ((await webhooksOf(context)).length >= MAX_WEBHOOKS)
      throw new DomainError('CONFLICT', `A college may have ${MAX_WEBHOOKS} webhooks. Delete one first.`);
    const [id, secret] = [randomUUID(), newSigningSecret()];
    await execute(
      context.em,
      sql`insert into webhook values (${id}, ${context.clock.now()}, ${collegeOf(context)}, ${url}, ${events.join()}, ${secret})`,
    );
    audit(context, 'webhook.changed', { newValue: `${hostOf(url)}: ${events.join(', ')}` });
    return { secret, webhook: await findWebhook(context, id) };
  },
});

/** It also switches on again one that its receiver had refused for good. */
export const updateWebhook = command({
  needs: can.manageIntegrations,
  needsLogin: true,
  input: webhookInput.extend(idInput.shape),
  async run(context, { id, url, events }) {
    const before = await findWebhook(context, id);
    checkUrl(context, url);
    await execute(
      context.em,
      sql`update webhook set url = ${url}, events = ${events.join()}, disabled_at = null where id = ${id}`,
    );
    audit(context, 'webhook.changed', {
      oldValue: hostOf(before.url),
      newValue: `${hostOf(url)}: ${events.join(', ')}`,
    });
    return findWebhook(context, id);
  },
});

export const deleteWebhook = command({
  needs: can.manageIntegrations,
  needsLogin: true,
  input: idInput,
  async run(context, { id }) {
    audit(context, 'webhook.changed', {
      oldValue: hostOf((await findWebhook(context, id)).url),
      newValue: 'Deleted',
    });
    await execute(context.em, sql`delete from webhook where id = ${id}`);
  },
});

export const renewWebhookSecret = command({
  needs: can.manageIntegrations,
  needsLogin: true,
  input: idInput,
  async run(context, { id }) {
    audit(context, 'webhook.changed', {
      oldValue: hostOf((await findWebhook(context, id)).url),
      newValue: 'New secret',
    });
    const secret = newSigningSecret();
    await execute(
      context.em,
      sql`update webhook set former_secret = secret, secret = ${secret}, secret_changed_at = ${context.clock.now()} where id = ${id}`,
    );
    return secret;
  },
});

export const testWebhook = command({
  needs: can.manageIntegrations,
  input: idInput,
  async run(context, { id }) {
    await findWebhook(context, id);
    await queueEvents(context, [id], 'test', [{ webhookId: id }]);
  },
});

/** Newest first. */
export const listDeliveries = query({
  needs: can.manageIntegrations,
  input: pageInput.extend({ undelivered: optional(flag('Undelivered')) }),
  run: (context, { undelivered, ...page }) =>
    pageOfRows<object>(
      context.em,
      sql`select o.id, url, kind as type, body, state, attempts, error, o.created_at as "createdAt",
            case when state = 'waiting' then next_attempt_at end as "nextAttemptAt"
          from webhook w join outbox o on o.webhook_id = w.id where college_id = ${collegeOf(context)} and (${!undelivered} or state <> 'sent')
          order by o.created_at desc, o.id`,
      page,
    ),
});

/** Under the same id, with its retries from the start. */
export const resendDelivery = command({
  needs: can.manageIntegrations,
  input: idInput,
  async run(context, { id }) {
    const found = await execute<object>(
      context.em,
      sql`update outbox set state = 'waiting', attempts = 0, error = null, next_attempt_at = ${context.clock.now()}
          where id = ${id} and webhook_id in (select id from webhook where college_id = ${collegeOf(context)}) returning id`,
    );
    if (found.length === 0) throw notFound('Delivery');
    context.events.publish(topics.outbox);
  },
});

export const writeWebhook: Writer<Post> = async ({ em, clock }, { id, webhookId, body }) => {
  const now = clock.now();
  const { url, secrets } = await executeOne<{ url: string; secrets: string[] }>(
    em,
    sql`select url, array_remove(array[secret, case when secret_changed_at > ${new Date(+now - OVERLAP)} then former_secret end], null) as secrets
        from webhook where id = ${webhookId}`,
  );
  const headers = {
    'content-type': 'application/json',
    'webhook-id': id,
    'webhook-timestamp': String(Math.floor(+now / SECOND)),
    'webhook-signature': secrets.map((secret) => new Signer(secret).sign(id, now, body ?? '')).join(' '),
  };
  return {
    message: { url, headers, body: body ?? '' },
    async afterwards(inner, failure) {
      if (failure?.status !== 410) return;
      await execute(inner.em, sql`update webhook set disabled_at = ${now} where id = ${webhookId}`);
      await execute(
        inner.em,
        sql`update outbox set state = 'failed', error = 'The webhook was switched off' where webhook_id = ${webhookId} and state = 'waiting'`,
      );
    },
  };
};
