import { noteServerTime, type PageQuery, shelf, useHost, useShelf, useUnanswered } from '@haazir/shell/sdk';
import {
  Badge,
  Card,
  formatDateTime,
  Muted,
  ratingOf,
  Row,
  RowList,
  Titled,
  type Tone,
} from '@haazir/shell/ui';
import { useEffect, useEffectEvent } from 'react';
import type { EnrolledClassFragment } from '../../../generated/graphql';
import { captionFor } from './standing';

interface KeptFigures {
  id: 'latest';
  asOf: string;
  classes: { id: string; name: string; count: string; percentage: number; label: string; tone: Tone }[];
}

const keptFigures = shelf<KeptFigures>('figures', 'copies');

function lineOf(enrollment: EnrolledClassFragment): KeptFigures['classes'][number] {
  const { class: joined, attendance } = enrollment;
  const { label, tone } = captionFor(enrollment, ratingOf(attendance));
  const unit = joined.countingRules.weighByPeriods ? 'periods' : 'sessions';
  const count = `${joined.subjectCode} · ${attendance.attendedSessions}/${attendance.totalSessions} ${unit}`;
  return { id: joined.id, name: joined.name, count, percentage: attendance.percentage, label, tone };
}

interface Props {
  query: PageQuery<{ serverTime: string }>;
  enrollments: EnrolledClassFragment[];
}

/** Keeps the dashboard's figures on the phone, and shows them, with their date, while the server does not answer. */
export function LastFigures({ query, enrollments }: Props) {
  const { user } = useHost();
  const [kept] = useShelf(keptFigures, user.id) ?? [];
  const asOf = !query.loading && !query.failed && query.data?.serverTime;
  const keep = useEffectEvent((serverTime: string) => {
    noteServerTime(serverTime);
    return keptFigures.put(user.id, { id: 'latest', asOf: serverTime, classes: enrollments.map(lineOf) });
  });
  useEffect(() => {
    if (asOf) keep(asOf).catch(console.warn);
  }, [asOf]);

  if (!useUnanswered(query) || !kept?.classes.length) return null;
  return (
    <Card
      title={`Your figures on ${formatDateTime(kept.asOf)}`}
      footer={<Muted>Haazir cannot be reached, so these are the last that this phone saw.</Muted>}
      flush
    >
      <RowList>
        {kept.classes.map(({ id, name, count, percentage, label, tone }) => (
          <li key={id}>
            <Titled title={name}>{count}</Titled>
            <Row>
              <Badge tone={tone}>{percentage}%</Badge>
              <Badge tone={tone}>{label}</Badge>
            </Row>
          </li>
        ))}
      </RowList>
    </Card>
  );
}
