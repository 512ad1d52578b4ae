import { outlookOf, STANDING_LABELS } from '@haazir/schema';
import { STANDING_TONES, type Tone } from '@haazir/shell/ui';
import { graphql } from '../../../generated';
import type { JudgedFragment } from '../../../generated/graphql';

graphql(`
  fragment Judged on Enrollment {
    attendance {
      ...Explained
      earlierClasses {
        className
        attendedSessions
        totalSessions
      }
    }
    condoned
    subjectAttendance {
      ...Outlook
      attendedSessions
      percentage
    }
    forecast {
      ...Forecast
    }
    class {
      id
      name
      archivedAt
      college {
        id
      }
      countingRules {
        ...Rules
      }
      openSessions {
        id
        running
        periods
        myMark
      }
    }
  }
`);

/** How much a student's figures would gain by marking the class's running sessions, which count from their start. */
export function awaitedIn({ class: { openSessions, countingRules } }: JudgedFragment): number {
  return openSessions
    .filter(({ running, myMark }) => running && !myMark)
    .reduce((sum, { periods }) => sum + (countingRules.weighByPeriods ? periods : 1), 0);
}

/** What the college judges: all of the subject, where it has a lecture and a lab. */
export function judged({ attendance, subjectAttendance }: JudgedFragment) {
  return subjectAttendance ?? attendance;
}

/** The standing to warn by: a session that can still be marked is not held against anyone. */
export function outlookIfMarked(enrollment: JudgedFragment) {
  const { attendedSessions, totalSessions, requiredPercentage, condonablePercentage } = judged(enrollment);
  const { roundsBeforeComparing } = enrollment.class.countingRules;
  const attended = Math.min(totalSessions, attendedSessions + awaitedIn(enrollment));
  return outlookOf(attended, totalSessions, {
    requiredPercentage,
    condonablePercentage,
    roundsBeforeComparing,
  });
}

interface Caption {
  label: string;
  tone: Tone;
}

/** A screen's own word for a percentage, unless a running session, the college's requirement or the rest of the subject says otherwise. */
export function captionFor(enrollment: JudgedFragment, own: Caption): Caption & { isStanding?: true } {
  const { standing, nearRequirement, totalSessions } = judged(enrollment);
  if (awaitedIn(enrollment) > 0) return { label: 'Session running', tone: 'accent' };
  if (enrollment.condoned) return { label: 'Condoned', tone: 'caution', isStanding: true };
  const alarms = own.tone === 'poor';
  const agrees = !enrollment.subjectAttendance && alarms === (standing !== 'meets');
  if (!enrollment.class.college || totalSessions === 0 || agrees) return own;
  const [label, tone] = nearRequirement
    ? (['Close', 'caution'] as const)
    : [STANDING_LABELS[standing], STANDING_TONES[standing]];
  return { label, tone, isStanding: true };
}
