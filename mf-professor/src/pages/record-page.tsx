import { formatSpan } from '@haazir/schema';
import type { Notice } from '@haazir/shell/sdk';
import {
  Banner,
  Button,
  ButtonLink,
  Card,
  Columns,
  Loaded,
  Muted,
  Page,
  Stack,
  useAction,
  useUrlParam,
} from '@haazir/shell/ui';
import { Printer } from 'lucide-react';
import { useNavigate, useParams } from 'react-router';
import { PaperRoll, usePaperRoll } from '../features/paper/paper-roll';
import { RecordForm } from '../features/paper/record-form';
import { MARKS_FAILED, useSetMarks } from '../features/roll/use-set-marks';
import { EmptySessionOffer } from '../features/sessions/empty-session-offer';
import { ClassNotFound } from './class-not-found';
import { useClassList } from './use-class-list';

const SAVED: Notice = { type: 'success', message: 'Attendance recorded.' };

/** Records a new lecture or, given `?session=`, fills one that ended with no marks. */
export function RecordPage() {
  const { id = '' } = useParams();
  const navigate = useNavigate();
  const [sessionId] = useUrlParam('session');
  const { query, taught, students } = useClassList(id);
  const roll = usePaperRoll(students);
  const empty = taught?.emptySessions.find((session) => session.id === sessionId);
  const onSaved = (savedId: string) => void navigate(`/professor/sessions/${savedId}`, { state: SAVED });

  const setMarks = useSetMarks(sessionId);
  const fill = useAction(async () => {
    // When nobody came, saying so is what stops the session from being offered again.
    if (roll.presentIds.length > 0) await setMarks(roll.presentIds, 'present', 'Recorded from paper');
    else
      await setMarks(
        students.map((student) => student.id),
        'absent',
        'Recorded from paper',
      );
    onSaved(sessionId);
  }, MARKS_FAILED);

  return (
    <Page
      title="Record from Paper"
      subtitle={taught && `${taught.name} · ${taught.subjectCode}`}
      back={{ to: `/professor/classes/${id}`, label: 'Back to class' }}
      actions={
        <ButtonLink icon={Printer} to={`/professor/classes/${id}/roll-sheet`}>
          Blank Roll Sheet
        </ButtonLink>
      }
    >
      {!empty &&
        taught?.emptySessions.map((session) => (
          <EmptySessionOffer key={session.id} classId={id} session={session} onDiscarded={query.reload} />
        ))}
      <Loaded query={query} failure="Failed to load class details. Please try again.">
        {({ serverTime }) =>
          taught ? (
            <Columns>
              <Stack>
                <PaperRoll roll={roll} />
              </Stack>
              {empty ? (
                <Card title="The session">
                  <Stack>
                    <Muted>{formatSpan(empty.startTime, empty.endTime)}</Muted>
                    {fill.error && <Banner type="error">{fill.error}</Banner>}
                    <Button variant="primary" busy={fill.busy} onClick={() => fill.run()}>
                      Record {roll.presentIds.length} Present
                    </Button>
                  </Stack>
                </Card>
              ) : (
                <RecordForm
                  classId={id}
                  serverTime={serverTime}
                  presentStudentIds={roll.presentIds}
                  onSaved={onSaved}
                />
              )}
            </Columns>
          ) : (
            <ClassNotFound />
          )
        }
      </Loaded>
    </Page>
  );
}
