import { MINUTE } from '@haazir/schema';
import { execute, sql } from '../../db/sql';
import type { Context } from '../core/context';
import { hashOf, newSecret } from '../core/secrets';

// A ticket carries a login from one step to its next, once: a passkey's challenge, or what a provider has vouched for.

type Purpose = 'passkey' | 'sso';

const LASTS = 10 * MINUTE;

export async function issueTicket({ em, clock }: Context, purpose: Purpose, content = ''): Promise<string> {
  const secret = newSecret();
  await execute(
    em,
    sql`insert into login_ticket values (${hashOf(secret)}, ${purpose}, ${content}, ${new Date(+clock.now() + LASTS)})`,
  );
  return secret;
}

function working({ clock }: Context, purpose: Purpose, secret: string) {
  return sql`login_ticket where hash = ${hashOf(secret)} and purpose = ${purpose} and expires_at > ${clock.now()}`;
}

export async function readTicket(context: Context, purpose: Purpose, secret: string) {
  const [ticket] = await execute<{ content: string }>(
    context.em,
    sql`select content from ${working(context, purpose, secret)}`,
  );
  return ticket?.content;
}

/** True for only one caller. */
export async function spendTicket(context: Context, purpose: Purpose, secret: string): Promise<boolean> {
  const spent = await execute<object>(
    context.em,
    sql`delete from ${working(context, purpose, secret)} returning hash`,
  );
  return spent.length > 0;
}

export async function forgetOldTickets({ em, clock }: Context): Promise<void> {
  await execute(em, sql`delete from login_ticket where expires_at <= ${clock.now()}`);
}
