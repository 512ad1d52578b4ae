import { passCodeInput, qrInput } from '@haazir/schema';
import { can } from '../access/capabilities';
import { countAttempt, limits, refuseWhileLimited } from '../core/attempts';
import type { Context } from '../core/context';
import { DomainError } from '../core/domain-error';
import { commandInSteps } from '../core/use-case';
import { isRunning, stateOf } from '../ledger/session-timing';
import { accepts, parseQr } from '../sessions/codes';
import { type Candidate, candidatesByHandle, candidatesByPassCode, Hall } from './candidates';
import { checkInToHall } from './check-in';

/** A code that has since rotated away still gets its receipt: the first answer may have been lost on the way. */
function isRight(candidate: Candidate, kind: 'qr' | 'digits', given: string, now: Date): boolean {
  return [now, !candidate.byHand && candidate.markedAt].some(
    (moment) => moment && accepts(candidate, kind, given, moment),
  );
}

export async function findByQr(context: Context, qrToken: string, now: Date): Promise<Hall> {
  const qr = parseQr(qrToken);
  const [first, ...others] = qr
    ? (await candidatesByHandle(context, qr.handle)).filter((each) => isRight(each, 'qr', qr.signature, now))
    : [];
  if (first) return [first, ...others];
  const message = 'This QR code is wrong or has expired. Scan the one that your professor is showing now.';
  throw new DomainError('WRONG_CODE', message, { field: 'qrToken' });
}

export const markByQr = commandInSteps({
  needs: can.attend,
  input: qrInput,
  async run(context, { qrToken, device }) {
    const now = context.clock.now();
    return checkInToHall(context, await findByQr(context, qrToken, now), {
      method: 'qr',
      scannedAt: now,
      device,
    });
  },
});

/** Two of a student's classes may happen to share a code. The one they most likely mean comes first. */
function likeliest(candidates: Candidate[], now: Date): Candidate | undefined {
  const running = candidates.filter((candidate) => isRunning(candidate, now));
  return (
    running.find(({ mark, enrollment }) => !mark && enrollment === 'approved') ??
    running[0] ??
    candidates.find((candidate) => stateOf(candidate, now) === 'open') ??
    candidates[0]
  );
}

export const markByPassCode = commandInSteps({
  needs: can.attend,
  input: passCodeInput,
  async run(context, { passCode, device }) {
    const now = context.clock.now();
    const guesses = limits.passCodes(context.actor.id);
    const possible = await candidatesByPassCode(context, passCode);
    const candidate = likeliest(
      possible.filter((session) => isRight(session, 'digits', passCode, now)),
      now,
    );
    if (!candidate) {
      await countAttempt(context, guesses);
      const message =
        'This code is wrong or has expired. Check the code that your professor is showing now. If you have not joined the class yet, join it first.';
      throw new DomainError('WRONG_CODE', message, { field: 'passCode' });
    }
    await refuseWhileLimited(context, guesses);
    const others = possible.filter((other) => other !== candidate && other.handle === candidate.handle);
    return checkInToHall(context, [candidate, ...others], { method: 'code', scannedAt: now, device });
  },
});
