import { type Effect, OUTCOME_NAMES } from '@haazir/schema';
import {
  Badge,
  Button,
  ButtonLink,
  Card,
  EmptyState,
  formatDateTime,
  formatSpan,
  formatTime,
  localDay,
  Row,
  RowList,
  Titled,
  type Tone,
} from '@haazir/shell/ui';
import { CalendarClock } from 'lucide-react';
import { useState } from 'react';
import { graphql } from '../../../generated';
import type { HistoryEntryFragment } from '../../../generated/graphql';
import { CorrectionDialog } from './correction-dialog';

graphql(`
  fragment HistoryEntry on HistoryEntry {
    outcome
    effect
    weight
    markedAt
    session {
      id
      state
      startTime
      endTime
      myMark
      class {
        id
        name
        timeZone
      }
      myCorrectionRequest {
        id
        state
      }
    }
  }
`);

const TONES: Record<Effect, Tone> = { present: 'good', absent: 'poor', leftOut: 'neutral' };

/** It counts already, but is no absence while the student can still mark it. */
export function isAwaited({ session, outcome }: HistoryEntryFragment): boolean {
  return session.state === 'open' && outcome === 'absent' && !session.myMark;
}

function Entry({
  entry,
  number,
  readOnly,
  classId,
}: {
  classId: string;
  entry: HistoryEntryFragment;
  number: number;
  readOnly: boolean;
}) {
  const { session, outcome, effect, weight, markedAt } = entry;
  const [asking, setAsking] = useState(false);
  const asked = session.myCorrectionRequest?.state;
  const label = outcome === 'late' ? 'Present (late)' : OUTCOME_NAMES[outcome][1];
  const mayAsk = !readOnly && asked !== 'pending' && !markedAt && session.state === 'ended';
  const zone = session.class.timeZone;
  const format =
    markedAt && localDay(markedAt, zone) === localDay(session.startTime, zone) ? formatTime : formatDateTime;
  return (
    <li>
      <Titled title={`Session ${number}`}>
        <div>{formatSpan(session.startTime, session.endTime, zone)}</div>
        {session.class.id !== classId && <div>In {session.class.name}</div>}
        {markedAt && <div>Marked at {format(markedAt, zone)}</div>}
        {weight > 1 && <div>{weight} periods</div>}
        {asked && asked !== 'approved' && <div>“I was there”: {asked}</div>}
      </Titled>
      <Row>
        {mayAsk && (
          <Button
            variant="quiet"
            aria-label={`${asked ? 'Ask again' : 'I was there'}: session ${number}`}
            onClick={() => setAsking(true)}
          >
            {asked ? 'Ask again' : 'I was there'}
          </Button>
        )}
        <Badge tone={session.state === 'open' ? 'accent' : 'neutral'}>
          {session.state === 'open' ? 'Active' : 'Ended'}
        </Badge>
        {isAwaited(entry) ? (
          <>
            <Badge tone="accent">Running</Badge>
            <ButtonLink to="/student/scan-qr">Mark Now</ButtonLink>
          </>
        ) : (
          <Badge tone={TONES[effect]}>{label}</Badge>
        )}
      </Row>
      {asking && <CorrectionDialog session={session} onClose={() => setAsking(false)} />}
    </li>
  );
}

export function SessionHistory({
  entries,
  total,
  readOnly,
  classId,
}: {
  classId: string;
  entries: HistoryEntryFragment[];
  total: number;
  readOnly: boolean;
}) {
  return (
    <Card title="Session History" flush>
      {total === 0 ? (
        <EmptyState icon={CalendarClock} title="No sessions yet">
          Each one appears here once it has started.
        </EmptyState>
      ) : (
        <RowList>
          {entries.map((entry, index) => (
            <Entry
              key={entry.session.id}
              entry={entry}
              number={total - index}
              readOnly={readOnly}
              classId={classId}
            />
          ))}
        </RowList>
      )}
    </Card>
  );
}
