import { formatDay, STANDING_LABELS } from '@haazir/schema';
import { useCan } from '@haazir/shell/sdk';
import { FollowUpDialog } from '@haazir/shell/staff';
import {
  Badge,
  Button,
  Card,
  Muted,
  Row,
  RowList,
  STANDING_TONES,
  StudentLink,
  Titled,
} from '@haazir/shell/ui';
import { useState } from 'react';
import { graphql } from '../../../generated';
import type { ConcernsFragment } from '../../../generated/graphql';

graphql(`
  fragment Concerns on ConcernConnection {
    totalCount
    nodes {
      studentId
      name
      rollNumber
      section
      about
      overall {
        percentage
        standing
      }
      lastFollowUp {
        id
        day
        text
        authorName
      }
    }
  }
`);

const SHOWN_AT_FIRST = 6;

interface Props {
  title: string;
  list: ConcernsFragment;
  today: string;
  onChange: () => void;
}

export function ConcernList({ title, list: { totalCount, nodes }, today, onChange }: Props) {
  const mayNote = useCan()('followUp');
  const [whole, setWhole] = useState(false);
  const [noting, setNoting] = useState<{ id: string; name: string }>();
  const footer =
    !whole && nodes.length > SHOWN_AT_FIRST ? (
      <Button variant="quiet" onClick={() => setWhole(true)}>
        Show {nodes.length - SHOWN_AT_FIRST} More
      </Button>
    ) : (
      totalCount > nodes.length && (
        <Muted>These are the first {nodes.length}. Choose a section for the others.</Muted>
      )
    );
  return (
    <Card title={`${title} (${totalCount})`} footer={footer} flush>
      <RowList>
        {nodes
          .slice(0, whole ? undefined : SHOWN_AT_FIRST)
          .map(({ studentId: id, name, rollNumber, section, about, overall, lastFollowUp: last }) => (
            <li key={id}>
              <Titled title={<StudentLink student={{ id, name }} />}>
                <div>{[rollNumber, section && `Section ${section}`, about].filter(Boolean).join(' · ')}</div>
                <div>
                  {last ? `${formatDay(last.day)}, ${last.authorName}: ${last.text}` : 'No follow-up yet'}
                </div>
              </Titled>
              <Row>
                <Badge tone={STANDING_TONES[overall.standing]}>
                  Overall {overall.percentage}%
                  {overall.standing !== 'meets' && `, ${STANDING_LABELS[overall.standing]}`}
                </Badge>
                {mayNote && (
                  <Button
                    variant="quiet"
                    aria-label={`Note on ${name}`}
                    onClick={() => setNoting({ id, name })}
                  >
                    Note
                  </Button>
                )}
              </Row>
            </li>
          ))}
      </RowList>
      {noting && (
        <FollowUpDialog
          student={noting}
          today={today}
          onChange={onChange}
          onClose={() => setNoting(undefined)}
        />
      )}
    </Card>
  );
}
