import { Refusal, useCommand } from '@haazir/shell/sdk';
import { useRef, useState } from 'react';
import { graphql } from '../../../generated';
import type { ReceiptFragment } from '../../../generated/graphql';

const MARK_BY_QR = graphql(`
  mutation MarkByQr($qrToken: String!) {
    result: attendanceMarkByQr(qrToken: $qrToken) {
      checkIn {
        ...Receipt
      }
      userErrors {
        code
        message
        field
      }
    }
  }
`);

const MARK_BY_PASS_CODE = graphql(`
  mutation MarkByPassCode($passCode: String!) {
    result: attendanceMarkByPassCode(passCode: $passCode) {
      checkIn {
        ...Receipt
      }
      userErrors {
        code
        message
        field
      }
    }
  }
`);

export type CheckInState =
  | { step: 'ready' }
  | { step: 'sending' }
  | { step: 'refused'; message: string }
  | { step: 'marked'; receipt: ReceiptFragment };

export function useCheckIn() {
  const [state, setState] = useState<CheckInState>({ step: 'ready' });
  // A camera reports the same QR ten times a second, which is faster than a render.
  const taken = useRef(false);
  const markByQr = useCommand(MARK_BY_QR);
  const markByPassCode = useCommand(MARK_BY_PASS_CODE);

  async function submit(send: () => Promise<{ checkIn: ReceiptFragment }>) {
    taken.current = true;
    setState({ step: 'sending' });
    try {
      setState({ step: 'marked', receipt: (await send()).checkIn });
    } catch (error) {
      setState({
        step: 'refused',
        message: error instanceof Refusal ? error.message : 'Failed to mark attendance. Please try again.',
      });
    }
  }

  return {
    state,
    scan: (qrToken: string) => {
      if (!taken.current) void submit(() => markByQr({ qrToken }));
    },
    type: (passCode: string) => {
      if (state.step !== 'sending') void submit(() => markByPassCode({ passCode }));
    },
    reset: () => {
      taken.current = false;
      setState({ step: 'ready' });
    },
  };
}
