import { type Notice, useHost } from '@haazir/shell/sdk';
import { Banner, ButtonLink, Columns, Loaded, Loading, Page, Stack, useUrlParam } from '@haazir/shell/ui';
import { Printer } from 'lucide-react';
import { useMemo, useState } from 'react';
import { useLocation, useNavigate, useParams } from 'react-router';
import { draftOf } from '../features/paper/draft';
import { FillCard } from '../features/paper/fill-card';
import { PaperRoll, usePaperRoll } from '../features/paper/paper-roll';
import { RecordForm } from '../features/paper/record-form';
import { EmptySessionOffer } from '../features/sessions/empty-session-offer';
import { ClassNotFound } from './class-not-found';
import { useClassList } from './use-class-list';

const SAVED: Notice = { type: 'success', message: 'Attendance recorded.' };

/** Records a new lecture or, given `?session=`, fills one that ended with no marks. */
export function RecordPage() {
  const { id = '' } = useParams();
  const { user } = useHost();
  const navigate = useNavigate();
  const { pathname, search } = useLocation();
  const [sessionId] = useUrlParam('session');
  const { query, taught, students } = useClassList(id);
  const draft = useMemo(() => draftOf(user.id, id), [user.id, id]);
  const empty = taught?.emptySessions.find((session) => session.id === sessionId);

  const [typedStart, setTypedStart] = useState('');
  // Whoever has since been moved, or has left, was on the roll of an earlier lecture.
  const start = Date.parse(empty?.startTime ?? typedStart);
  const former = taught?.formerStudents.nodes.filter(({ endedAt }) => Date.parse(endedAt) > start) ?? [];
  const roll = usePaperRoll([...students, ...former.map(({ student }) => student)], draft);

  function onSaved(savedId: string) {
    draft.forget();
    void navigate(`/professor/sessions/${savedId}`, { state: SAVED, replace: sessionId !== '' });
  }

  function content(serverTime: string) {
    if (!taught) return <ClassNotFound />;
    if (sessionId && !empty && query.loading) return <Loading />;
    if (sessionId && !empty)
      return (
        <Banner
          type="info"
          action={<ButtonLink to={`/professor/sessions/${sessionId}`}>Its Roster</ButtonLink>}
        >
          This session is no longer empty, so there is nothing to fill. Correct it on its roster.
        </Banner>
      );
    return (
      <Columns>
        <Stack>
          <PaperRoll roll={roll} />
        </Stack>
        {empty ? (
          <FillCard classId={id} session={empty} roll={roll} onSaved={onSaved} />
        ) : (
          <RecordForm
            classId={id}
            serverTime={serverTime}
            roll={roll}
            draft={draft}
            onStart={setTypedStart}
            onSaved={onSaved}
          />
        )}
      </Columns>
    );
  }

  return (
    <Page
      title="Record from Paper"
      subtitle={taught && `${taught.name} · ${taught.subjectCode}`}
      back={{ to: `/professor/classes/${id}`, label: 'Back to class' }}
      actions={
        <ButtonLink
          icon={Printer}
          to={`/professor/classes/${id}/roll-sheet`}
          state={{ from: pathname + search }}
        >
          Blank Roll Sheet
        </ButtonLink>
      }
    >
      {!sessionId &&
        taught?.emptySessions.map((session) => (
          <EmptySessionOffer key={session.id} classId={id} session={session} onDiscarded={query.reload} />
        ))}
      <Loaded query={query} failure="Failed to load class details. Please try again.">
        {({ serverTime }) => content(serverTime)}
      </Loaded>
    </Page>
  );
}
