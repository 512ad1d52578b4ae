import { qrInput } from '@haazir/schema';
import { createHmac } from 'node:crypto';
import * as z from 'zod';
import { User } from '../../db/entities/user';
import { findBySql } from '../../db/find-by-sql';
import { execute, executeUrgently, sql } from '../../db/sql';
import { can } from '../access/capabilities';
import { DomainError } from '../core/domain-error';
import { hashOf, newSecret } from '../core/secrets';
import { commandInSteps } from '../core/use-case';
import { isLive } from './tokens';

// Safari clears a site's storage after a week with no tap on it, and a student who only scans never taps. Their browser
// gets a second secret, for a cookie, which can only bring the same login back. It ends whenever that login does.

export const keepLogin = commandInSteps({
  needs: can.attend,
  needsLogin: true,
  input: qrInput.pick({ device: true }),
  async run({ em, actor }, { device = null }) {
    const secret = newSecret();
    await execute(
      em,
      sql`update access_token set restore_hash = ${hashOf(secret)}, device = ${device} where id = ${actor.tokenId}`,
    );
    return secret;
  },
});

/** The lost token is replaced by one that follows from the secret, so that two tabs which ask at once get the same. */
export const restoreLogin = commandInSteps({
  needs: 'anyone',
  input: z.object({ secret: z.string() }),
  async run({ em, clock }, { secret }) {
    const token = createHmac('sha256', secret).update('token').digest('base64url');
    const [kept] = await executeUrgently<{ userId: string; device: string | null }>(
      em,
      sql`update access_token t set hash = ${hashOf(token)} from user_account u
          where restore_hash = ${hashOf(secret)} and u.id = t.user_id and u.deactivated_at is null and ${isLive(clock.now())}
          returning u.id as "userId", device`,
    );
    const [user] = kept
      ? await findBySql(em, User, sql`select * from user_account where id = ${kept.userId}`, executeUrgently)
      : [];
    if (!kept || !user) throw new DomainError('UNAUTHENTICATED', 'Please log in to continue.');
    return { token, user, device: kept.device };
  },
});
