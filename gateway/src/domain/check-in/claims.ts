import { CLAIM_MINUTES, claimInput, MINUTE, qrInput } from '@haazir/schema';
import { Class } from '../../db/entities/class';
import { College } from '../../db/entities/college';
import { findBySql } from '../../db/find-by-sql';
import { execute, executeUrgently, sql } from '../../db/sql';
import { can } from '../access/capabilities';
import { countAttempt, limits } from '../core/attempts';
import type { Context } from '../core/context';
import { DomainError } from '../core/domain-error';
import { hashOf, newSecret } from '../core/secrets';
import { commandInSteps, inTransaction } from '../core/use-case';
import { enroll } from '../enrollments/join';
import { findByQr } from './by-code';
import { findHall } from './candidates';
import { checkInToHall, nameOf, notEnrolled, refuseOutsideSession } from './check-in';

// A claim is proof that a browser saw a valid QR at a certain time, for a student who must first log in or join.

function oldestValid({ clock }: Context): Date {
  return new Date(+clock.now() - CLAIM_MINUTES * MINUTE);
}

export const createClaim = commandInSteps({
  needs: 'anyone',
  input: qrInput,
  async run(context, { qrToken }) {
    const scannedAt = context.clock.now();
    // As nobody, so that a student's own old mark cannot make an expired QR earn claims for friends.
    const hall = await findByQr({ ...context, actor: null }, qrToken, scannedAt);
    const [candidate] = hall;
    refuseOutsideSession(candidate, { scannedAt });
    await countAttempt(context, limits.claims(candidate.sessionId, context.address));
    const secret = newSecret();
    await executeUrgently(
      context.em,
      sql`insert into scan_claim (hash, session_id, scanned_at) values (${hashOf(secret)}, ${candidate.sessionId}, ${scannedAt})`,
    );
    return {
      secret,
      classId: candidate.classId,
      className: nameOf(hall),
      college: (
        await findBySql(
          context.em,
          College,
          sql`select * from college where id = ${candidate.collegeId}`,
          executeUrgently,
        )
      )[0],
      expiresAt: new Date(+scannedAt + CLAIM_MINUTES * MINUTE),
    };
  },
});

/** The first student to use a claim owns it. They may send it again, as a retry does. */
export const markByClaim = commandInSteps({
  needs: can.attend,
  input: claimInput,
  async run(context, { claim, join, device }) {
    const [claimed] = await executeUrgently<{ sessionId: string; scannedAt: Date }>(
      context.em,
      sql`update scan_claim set used_by_id = ${context.actor.id}
          where hash = ${hashOf(claim)} and scanned_at >= ${oldestValid(context)}
            and (used_by_id is null or used_by_id = ${context.actor.id})
          returning session_id as "sessionId", scanned_at as "scannedAt"`,
    );
    if (!claimed) {
      throw new DomainError('WRONG_CODE', 'This scan has expired, or has been used. Scan the QR again.', {
        field: 'claim',
      });
    }
    const hall = await findHall(context, claimed.sessionId);
    const [candidate, another] = hall;
    if (!candidate.enrollment) {
      if (!join) throw notEnrolled(hall);
      if (another)
        throw new DomainError(
          'CONFLICT',
          `This QR is for ${nameOf(hall)}. Ask your professor for the join code of your own class.`,
        );
      const joined = await inTransaction(context, async (inner) =>
        enroll(inner, await inner.em.findOneOrFail(Class, candidate.classId), claimed.scannedAt),
      );
      candidate.enrollment = joined.enrollment.status;
    }
    return checkInToHall(context, hall, {
      method: 'qr',
      scannedAt: claimed.scannedAt,
      claimed: true,
      device,
    });
  },
});

export async function forgetOldClaims(context: Context): Promise<void> {
  await execute(context.em, sql`delete from scan_claim where scanned_at < ${oldestValid(context)}`);
}
