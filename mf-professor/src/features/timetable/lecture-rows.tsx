import { useCommand } from '@haazir/shell/sdk';
import { ChangeLectureDialog } from '@haazir/shell/staff';
import {
  Badge,
  Button,
  ButtonLink,
  LectureLine,
  localDay,
  Muted,
  Row,
  useQuickAction,
  VisuallyHidden,
} from '@haazir/shell/ui';
import { ListChecks, QrCode } from 'lucide-react';
import { useState } from 'react';
import { createSearchParams, useNavigate } from 'react-router';
import { graphql } from '../../../generated';
import type { LectureRowFragment } from '../../../generated/graphql';

graphql(`
  fragment LectureRow on Lecture {
    id
    day
    opensAt
    startTime
    endTime
    periods
    room
    state
    teacherName
    covered
    extra
    movedFrom
    cancelReason
    taughtWith
    viewerCovers
    viewerCanChange
    class {
      id
      name
      subjectCode
      section
      timeZone
      term {
        id
        lockedThrough
      }
      professor {
        id
        name
      }
    }
    session {
      id
      state
      startTime
      endTime
      topic
    }
  }
`);

const START = graphql(`
  mutation StartLecture($id: ID!) {
    result: lectureStart(id: $id) {
      session {
        id
      }
    }
  }
`);

type Hall = [LectureRowFragment, ...LectureRowFragment[]];

/** When a page of these lectures would look different. */
export function momentsOf(lectures: LectureRowFragment[]) {
  return lectures.flatMap(({ opensAt, endTime, session }) => [
    { startTime: opensAt, endTime },
    ...(session ? [session] : []),
  ]);
}

function StartButton({
  lecture: { id, session },
  primary,
}: {
  lecture: LectureRowFragment;
  primary: boolean;
}) {
  const navigate = useNavigate();
  const send = useCommand(START);
  const start = useQuickAction(
    async () => navigate(`/professor/sessions/${(await send({ id })).session.id}/projector`),
    'Failed to start session. Please try again.',
  );
  return (
    <Button
      variant={primary ? 'primary' : 'secondary'}
      icon={QrCode}
      busy={start.busy}
      onClick={() => start.run()}
    >
      {session ? 'Show the QR' : 'Take attendance'}
    </Button>
  );
}

function StateBadge({ lecture: { state, session } }: { lecture: LectureRowFragment }) {
  if (state === 'cancelled') return <Badge>Cancelled</Badge>;
  if (state === 'taken') return <Badge tone="good">Taken</Badge>;
  if (state === 'notTaken') return <Badge tone="caution">Not taken</Badge>;
  return session && <Badge>Session scheduled</Badge>;
}

function NextStep({ lecture }: { lecture: LectureRowFragment }) {
  const { state, session, startTime, endTime, periods, viewerCanChange, class: taught } = lecture;
  if (state === 'taken' && session)
    return <ButtonLink to={`/professor/sessions/${session.id}`}>Roster</ButtonLink>;
  if (state === 'notTaken' && lecture.day <= (taught.term?.lockedThrough ?? ''))
    return <Muted>The day is locked. An admin can record it.</Muted>;
  const times = createSearchParams({ startTime, endTime, periods: String(periods) }).toString();
  return (
    state === 'notTaken' &&
    viewerCanChange && (
      <ButtonLink to={`/professor/classes/${taught.id}/record?${times}`}>Record from Paper</ButtonLink>
    )
  );
}

/** Classes that are taught together have a roll each. */
function RollLinks({ hall }: { hall: Hall }) {
  return hall.map(({ id, class: taught }) => (
    <ButtonLink key={id} icon={ListChecks} to={`/professor/classes/${taught.id}/roll?lecture=${id}`}>
      Call the Roll{hall.length > 1 && `: ${taught.section ?? taught.subjectCode}`}
    </ButtonLink>
  ));
}

interface Props {
  lectures: LectureRowFragment[];
  serverTime: string;
  withDate?: boolean;
  onChange: () => void;
}

/** Classes that are taught together share a row until it is over. Then each has its own roster. */
export function LectureRows({ lectures, serverTime, withDate, onChange }: Props) {
  const [changing, setChanging] = useState<Hall>();
  const isOpen = ({ state, session }: LectureRowFragment) =>
    session ? session.state === 'open' : state === 'planned';
  const halls = lectures.flatMap((lecture, index): Hall[] => {
    const others = isOpen(lecture)
      ? lectures.filter((other) => isOpen(other) && lecture.taughtWith.includes(other.id))
      : [];
    return others.some((other) => lectures.indexOf(other) < index) ? [] : [[lecture, ...others]];
  });
  const isNow = ([lecture]: Hall) => isOpen(lecture) && lecture.opensAt <= serverTime;
  const current = halls.find((hall) => isNow(hall) && (!hall[0].covered || hall[0].viewerCovers));

  return halls.map((hall) => {
    const [lecture] = hall;
    const { id, session, viewerCanChange, viewerCovers, class: taught } = lecture;
    const title = hall.map((each) => each.class.name).join(' and ');
    const isMissedToday =
      lecture.state === 'notTaken' &&
      lecture.day === localDay(serverTime) &&
      (viewerCanChange || viewerCovers);
    const note = viewerCovers
      ? `You cover for ${taught.professor.name}${lecture.state === 'notTaken' ? ', who can record it from paper' : ''}`
      : session?.topic;
    return (
      <LectureLine
        key={id}
        lecture={{ ...lecture, covered: lecture.covered && !viewerCovers }}
        title={
          <>
            {title} {!isNow(hall) && <StateBadge lecture={lecture} />}
          </>
        }
        note={note}
        withDate={withDate}
        isNow={hall === current}
      >
        <Row>
          {isNow(hall) ? (
            <StartButton lecture={lecture} primary={hall === current} />
          ) : (
            <NextStep lecture={lecture} />
          )}
          {(isNow(hall) || isMissedToday) && <RollLinks hall={hall} />}
          {(viewerCanChange || (viewerCovers && !session)) && (
            <Button variant="quiet" onClick={() => setChanging(hall)}>
              Change<VisuallyHidden> {title}</VisuallyHidden>
            </Button>
          )}
        </Row>
        {changing?.[0].id === id && (
          <ChangeLectureDialog hall={changing} onChange={onChange} onClose={() => setChanging(undefined)} />
        )}
      </LectureLine>
    );
  });
}
