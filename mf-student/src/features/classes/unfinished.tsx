// What a student began that came to nothing, or still waits for them.

import { CHECK_IN_PATH, clearWaitingScan, expiryNotice, readWaitingScan, useHost } from '@haazir/shell/sdk';
import { Banner, Button, ButtonLink, formatDate, plural } from '@haazir/shell/ui';
import { useEffect, useReducer } from 'react';
import { graphql } from '../../../generated';
import type { RejectedJoinFragment } from '../../../generated/graphql';

graphql(`
  fragment RejectedJoin on RejectedJoin {
    className
    subjectCode
    rejectedAt
    scanCount
  }
`);

export function RejectedJoins({ rejections }: { rejections: RejectedJoinFragment[] }) {
  return rejections.map(({ className, subjectCode, rejectedAt, scanCount }, index) => (
    <Banner key={index} type="warning">
      Your request to join <strong>{className}</strong> ({subjectCode}) was rejected on{' '}
      {formatDate(rejectedAt)}.
      {scanCount > 0 && ` ${plural(scanCount, 'scan')} that waited on it did not count.`} Ask the professor if
      that is a mistake.
    </Banner>
  ));
}

const RECHECK_MS = 15_000;

export function WaitingScanNotice() {
  const [, recheck] = useReducer((count: number) => count + 1, 0);
  const waiting = readWaitingScan(useHost().user.id);
  const mayExpire = waiting?.expired === false;
  useEffect(() => {
    const timer = mayExpire ? setInterval(recheck, RECHECK_MS) : undefined;
    return () => clearInterval(timer);
  }, [mayExpire]);
  if (!waiting) return null;
  function dismiss() {
    clearWaitingScan();
    recheck();
  }
  return waiting.expired ? (
    <Banner type="warning" action={<Button onClick={dismiss}>Dismiss</Button>}>
      {expiryNotice(waiting)}
    </Banner>
  ) : (
    <Banner
      type="warning"
      action={
        <ButtonLink to={CHECK_IN_PATH} reloadDocument>
          Finish
        </ButtonLink>
      }
    >
      A scan for <strong>{waiting.className}</strong> is waiting. You are not marked yet.
    </Banner>
  );
}
