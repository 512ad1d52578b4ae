import { formatSpan, formatTime, indiaDay, formatDateTime, type MarkStatus } from '@haazir/schema';
import { Badge, Card, EmptyState, Row, RowList, Titled, type Tone } from '@haazir/shell/ui';
import { CalendarClock } from 'lucide-react';
import { graphql } from '../../../generated';
import type { HistoryEntryFragment } from '../../../generated/graphql';

graphql(`
  fragment HistoryEntry on HistoryEntry {
    status
    markedAt
    session {
      id
      state
      startTime
      endTime
    }
  }
`);

const STATUSES: Record<MarkStatus, [string, Tone]> = {
  present: ['Present', 'good'],
  late: ['Present (late)', 'good'],
  absent: ['Absent', 'poor'],
  excused: ['Excused', 'neutral'],
};

function Entry({
  entry: { session, status, markedAt },
  number,
}: {
  entry: HistoryEntryFragment;
  number: number;
}) {
  const [label, tone] = STATUSES[status];
  const format = markedAt && indiaDay(markedAt) === indiaDay(session.startTime) ? formatTime : formatDateTime;
  return (
    <li>
      <Titled title={`Session ${number}`}>
        <div>{formatSpan(session.startTime, session.endTime)}</div>
        {markedAt && <div>Marked at {format(markedAt)}</div>}
      </Titled>
      <Row>
        <Badge tone={session.state === 'open' ? 'accent' : 'neutral'}>
          {session.state === 'open' ? 'Active' : 'Ended'}
        </Badge>
        <Badge tone={tone}>{label}</Badge>
      </Row>
    </li>
  );
}

export function SessionHistory({ entries, total }: { entries: HistoryEntryFragment[]; total: number }) {
  return (
    <Card title="Session History" flush>
      {total === 0 ? (
        <EmptyState icon={CalendarClock} title="No sessions yet">
          Each one appears here once it has started.
        </EmptyState>
      ) : (
        <RowList>
          {entries.map((entry, index) => (
            <Entry key={entry.session.id} entry={entry} number={total - index} />
          ))}
        </RowList>
      )}
    </Card>
  );
}
