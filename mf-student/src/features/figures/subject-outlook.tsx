import { Muted } from '@haazir/shell/ui';
import type { JudgedFragment } from '../../../generated/graphql';
import { Outlook } from './outlook';
import { awaitedIn, judged } from './standing';

/** Advice for a class, by the whole of its subject. */
export function SubjectOutlook({
  enrollment,
  withoutBadge,
}: {
  enrollment: JudgedFragment;
  withoutBadge?: boolean;
}) {
  const {
    subjectAttendance: whole,
    class: { countingRules, archivedAt },
  } = enrollment;
  return (
    <>
      {whole && whole.totalSessions > 0 && (
        <Muted>
          Your college judges the whole subject: {whole.attendedSessions}/{whole.totalSessions},{' '}
          {whole.percentage}%.
        </Muted>
      )}
      {whole?.totalSessions === 0 && enrollment.forecast && (
        <Muted>For the whole subject, its lectures and labs together:</Muted>
      )}
      {!archivedAt && (
        <Outlook
          figures={judged(enrollment)}
          rules={countingRules}
          awaited={awaitedIn(enrollment) > 0}
          forecast={enrollment.forecast}
          withoutBadge={withoutBadge}
          isDecided={enrollment.condoned}
        />
      )}
      {enrollment.condoned && (
        <Muted>
          Your college has condoned this shortage
          {!archivedAt && `, while you stay at ${judged(enrollment).condonablePercentage}% or more`}.
        </Muted>
      )}
    </>
  );
}
