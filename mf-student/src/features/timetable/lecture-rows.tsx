import { OUTCOME_NAMES } from '@haazir/schema';
import { Badge, LectureLine } from '@haazir/shell/ui';
import { graphql } from '../../../generated';
import type { OwnLectureFragment } from '../../../generated/graphql';

graphql(`
  fragment OwnLecture on Lecture {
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
    myOutcome
    class {
      id
      name
      timeZone
    }
  }
`);

function Outcome({ lecture: { state, myOutcome }, isNow }: { lecture: OwnLectureFragment; isNow: boolean }) {
  if (state === 'cancelled') return <Badge tone="caution">Cancelled</Badge>;
  if (state === 'notTaken') return <Badge>Not taken, so not counted</Badge>;
  if (!myOutcome) return isNow && <Badge tone="accent">Now</Badge>;
  if (myOutcome === 'absent')
    return <Badge tone={isNow ? 'caution' : 'poor'}>{isNow ? 'Not marked' : 'Absent'}</Badge>;
  return (
    <Badge tone={myOutcome === 'present' || myOutcome === 'late' ? 'good' : 'neutral'}>
      {OUTCOME_NAMES[myOutcome][1]}
    </Badge>
  );
}

export function LectureRows({
  lectures,
  serverTime,
}: {
  lectures: OwnLectureFragment[];
  serverTime: string;
}) {
  return lectures.map((lecture) => {
    const isNow =
      lecture.state !== 'cancelled' &&
      serverTime < lecture.endTime &&
      (lecture.startTime <= serverTime || lecture.state === 'taken');
    return (
      <LectureLine
        key={lecture.id}
        lecture={lecture}
        note={!lecture.covered && lecture.teacherName}
        isNow={isNow}
      >
        <Outcome lecture={lecture} isNow={isNow} />
      </LectureLine>
    );
  });
}
