import { adminPath } from '@haazir/shell/sdk';
import { ChangeLectureDialog } from '@haazir/shell/staff';
import {
  Badge,
  Button,
  ButtonLink,
  Card,
  LectureLine,
  Muted,
  plural,
  Row,
  RowList,
  VisuallyHidden,
} from '@haazir/shell/ui';
import { useState } from 'react';
import { graphql } from '../../../generated';
import type { DayLectureFragment } from '../../../generated/graphql';

graphql(`
  fragment DayLecture on Lecture {
    id
    day
    startTime
    endTime
    room
    state
    teacherName
    covered
    extra
    movedFrom
    cancelReason
    viewerCovers
    viewerCanChange
    class {
      id
      name
      timeZone
    }
  }
`);

const SHOWN_AT_FIRST = 6;

interface Props {
  lectures: DayLectureFragment[];
  untakenCount: number;
  onChange: () => void;
}

/** The day's lectures that may need a head: not taken first, then covered or cancelled, then those still to come. */
export function LecturesToday({ lectures, untakenCount, onChange }: Props) {
  const [changing, setChanging] = useState<DayLectureFragment>();
  const [whole, setWhole] = useState(false);
  const rank = ({ state, covered }: DayLectureFragment) =>
    state === 'notTaken' ? 0 : covered || state === 'cancelled' ? 1 : 2;
  const listed = lectures
    .filter(({ state, covered }) => state !== 'taken' || covered)
    .sort((one, other) => rank(one) - rank(other));
  if (lectures.length + untakenCount === 0) return null;
  const untaken = (
    <ButtonLink variant="quiet" to={adminPath('/timetable/untaken')}>
      {plural(untakenCount, 'lecture')} not taken so far
    </ButtonLink>
  );
  const more = !whole && listed.length > SHOWN_AT_FIRST && (
    <Button variant="quiet" onClick={() => setWhole(true)}>
      Show {listed.length - SHOWN_AT_FIRST} More
    </Button>
  );
  return (
    <Card title="Lectures and cover" actions={untaken} footer={more} flush>
      <RowList>
        {listed.slice(0, whole ? undefined : SHOWN_AT_FIRST).map((lecture) => (
          <LectureLine key={lecture.id} lecture={lecture} note={!lecture.covered && lecture.teacherName}>
            <Row>
              {lecture.state === 'notTaken' && <Badge tone="caution">Not taken</Badge>}
              {lecture.state === 'cancelled' && <Badge>Cancelled</Badge>}
              {lecture.viewerCanChange && (
                <Button variant="quiet" onClick={() => setChanging(lecture)}>
                  Cover or Change<VisuallyHidden> {lecture.class.name}</VisuallyHidden>
                </Button>
              )}
            </Row>
          </LectureLine>
        ))}
        {listed.length === 0 && (
          <li>
            <Muted>
              {lectures.length > 0 ? 'All of the day’s lectures were taken.' : 'The day has no lectures.'}
            </Muted>
          </li>
        )}
      </RowList>
      {changing && (
        <ChangeLectureDialog hall={[changing]} onChange={onChange} onClose={() => setChanging(undefined)} />
      )}
    </Card>
  );
}
