import { CombinedGraphQLErrors } from '@apollo/client';
import {
  deviceId,
  keepWaitingScan,
  MARK_FAILED,
  Refusal,
  SCAN_KEPT,
  settleWaitingScan,
  untilAnswered,
  useCommand,
  useHost,
  watchScan,
} from '@haazir/shell/sdk';
import { useRef, useState } from 'react';
import { graphql } from '../../../generated';
import type { ReceiptFragment } from '../../../generated/graphql';
import { useClaim } from './use-claim';

const MARK_BY_QR = graphql(`
  mutation MarkByQr($qrToken: String!, $device: String) {
    result: attendanceMarkByQr(qrToken: $qrToken, device: $device) {
      checkIn {
        ...Receipt
      }
    }
  }
`);

const MARK_BY_PASS_CODE = graphql(`
  mutation MarkByPassCode($passCode: String!, $device: String) {
    result: attendanceMarkByPassCode(passCode: $passCode, device: $device) {
      checkIn {
        ...Receipt
      }
    }
  }
`);

const CLAIM_SCAN = graphql(`
  mutation ClaimScan($qrToken: String!) {
    result: scanClaimCreate(qrToken: $qrToken) {
      scanClaim {
        secret
        classId
        className
        expiresAt
        college {
          id
          name
          selfRegistration
        }
      }
    }
  }
`);

type CheckInState =
  | { step: 'ready' | 'sending' | 'retrying' }
  | {
      step: 'refused';
      message: string;
      held: boolean;
      joinPending: boolean;
      mayNotHaveJoined: boolean;
      join?: () => void;
    }
  | { step: 'marked'; receipt: ReceiptFragment };

function isFinal(error: unknown): boolean {
  if (!CombinedGraphQLErrors.is(error)) return error instanceof Refusal;
  return error.errors.every(
    ({ extensions }) => extensions?.code !== 'UNAVAILABLE' && extensions?.code !== 'BUSY',
  );
}

export function useCheckIn() {
  const [state, setState] = useState<CheckInState>({ step: 'ready' });
  // A camera reports the same QR ten times a second, which is faster than a render.
  const taken = useRef(false);
  const markByQr = useCommand(MARK_BY_QR);
  const markByPassCode = useCommand(MARK_BY_PASS_CODE);
  const claimScan = useCommand(CLAIM_SCAN);
  const joinAndMark = useClaim();
  const { user } = useHost();

  const persist = <Answer>(send: () => Promise<Answer>) =>
    untilAnswered(send, { isFinal, onRetry: () => setState({ step: 'retrying' }) });

  /** The claim keeps the scan good while the student decides, however often the QR changes. */
  async function offerToJoin(qrToken: string): Promise<() => void> {
    const { scanClaim } = await persist(() => claimScan({ qrToken }));
    keepWaitingScan({ ...scanClaim, qrToken, madeAt: Date.now() }, user.id);
    return () => void submit(() => joinAndMark(scanClaim.secret));
  }

  async function submit(send: (device: string) => Promise<{ checkIn: ReceiptFragment }>, qrToken?: string) {
    taken.current = true;
    setState({ step: 'sending' });
    const watch = qrToken ? watchScan(user.id, qrToken) : undefined;
    try {
      const { checkIn } = await persist(() => send(deviceId()));
      void watch?.settle();
      settleWaitingScan(user.id, checkIn.classId);
      setState({ step: 'marked', receipt: checkIn });
    } catch (error) {
      const refusal = error instanceof Refusal ? error.userErrors[0] : undefined;
      const kept = await (refusal ? watch?.settle(refusal.code) : watch?.keep());
      const join =
        qrToken && refusal?.code === 'NOT_ENROLLED'
          ? await offerToJoin(qrToken).catch(() => undefined)
          : undefined;
      setState({
        step: 'refused',
        message: `${refusal?.message ?? MARK_FAILED}${kept ? ` ${SCAN_KEPT}` : ''}`,
        held: refusal?.code === 'ENROLLMENT_PENDING' || refusal?.code === 'MARK_HELD',
        joinPending: refusal?.code === 'ENROLLMENT_PENDING',
        mayNotHaveJoined: refusal?.field === 'passCode',
        join,
      });
    }
  }

  const busy = state.step === 'sending' || state.step === 'retrying';
  return {
    state,
    busy,
    scan: (qrToken: string) =>
      void (taken.current || submit((device) => markByQr({ qrToken, device }), qrToken)),
    type: (passCode: string) => void (busy || submit((device) => markByPassCode({ passCode, device }))),
    reset: () => {
      if (busy) return;
      taken.current = false;
      setState({ step: 'ready' });
    },
  };
}
