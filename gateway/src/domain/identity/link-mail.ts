import { formatDateTime, zoneLabel, zoneOf } from '@haazir/schema';
import { User } from '../../db/entities/user';
import { execute, sql } from '../../db/sql';
import { audit } from '../core/audit';
import type { Mail, Writer } from '../outbox/delivery';
import { type AccountLink, addLinks } from './links';

function compose({ user, url, expiresAt }: AccountLink): Mail {
  const [subject, opening, closing] =
    (user.passwordHash ?? user.ssoSubject)
      ? [
          'Reset your Haazir password',
          'Open this link to choose a new password:',
          'If you did not ask for it, your password is unchanged, and you need do nothing.',
        ]
      : [
          'Set up your Haazir account',
          `${user.college?.name} takes attendance with Haazir. Open this link to choose your password:`,
          'Do not pass it on: whoever opens it gets your account.',
        ];
  const zone = zoneOf(user.college);
  const text = [
    `Hello ${user.name},`,
    opening,
    url,
    `It works once, until ${formatDateTime(expiresAt, zone)} (${zoneLabel(zone)}). ${closing}`,
  ].join('\n\n');
  return { to: { name: user.name, address: user.email }, subject, text };
}

/** A mail's link is made as it goes, so no working link is ever stored, or ages in the queue. */
export const writeLinkMail: Writer<Mail> = async (context, mail) => {
  const user = await context.em.findOneOrFail(User, { id: mail.userId });
  if (mail.kind === 'reset' && mail.attempts === 1)
    audit({ ...context, actor: null }, 'link.mailed', {
      person: user,
      newValue: user.email,
      reason: 'Forgot password',
    });
  const [link] = await addLinks(context, [user], mail.id);
  if (!link) throw new Error('No link was made');
  return {
    message: compose(link),
    // Only a mail that has gone voids the links from before it, and none voids one that an earlier try of its own carried.
    async afterwards({ em }, failure) {
      if (!failure)
        await execute(
          em,
          sql`delete from account_link where user_id = ${user.id} and mail_id is distinct from ${mail.id}`,
        );
      if (failure?.mayHaveArrived === false)
        await execute(em, sql`delete from account_link where hash = ${link.hash}`);
    },
  };
};
