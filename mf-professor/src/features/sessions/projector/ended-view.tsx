import { useCommand } from '@haazir/shell/sdk';
import { TopicForm } from '@haazir/shell/staff';
import { Banner, Button, ButtonLink, formatTime, Muted, Row, useAction } from '@haazir/shell/ui';
import { ListChecks, RotateCcw } from 'lucide-react';
import type { ReactNode } from 'react';
import { useNavigate } from 'react-router';
import { EmptySessionOffer } from '../empty-session-offer';
import { REOPEN_SESSION } from '../session-calls';
import { hallOf, type ViewProps } from './open-view';
import styles from './projector.module.css';

export function EndedView({ session, onChange, children }: ViewProps & { children: ReactNode }) {
  const { id, class: taught, reopenableUntil } = session;
  const { name, presentCount, studentCount } = hallOf(session);
  const navigate = useNavigate();
  const send = useCommand(REOPEN_SESSION);
  const reopen = useAction(() => send({ id }).then(onChange), 'Failed to reopen session. Please try again.');
  return (
    <div className={styles.ended}>
      <h1>Attendance for {name} has ended</h1>
      <p className={styles.figures}>
        <span>
          <strong>{presentCount}</strong> of {studentCount} present
        </span>
      </p>
      {presentCount === 0 && taught.emptySessions.some((empty) => empty.id === id) && (
        <EmptySessionOffer
          classId={taught.id}
          session={session}
          among={session.takenWith.length > 0 ? taught.name : undefined}
          onDiscarded={() => void navigate(`/professor/classes/${taught.id}`)}
        />
      )}
      {children}
      {session.lectureStart && <TopicForm session={session} />}
      {reopen.error && <Banner type="error">{reopen.error}</Banner>}
      <Row justify="center">
        {reopenableUntil && (
          <Button icon={RotateCcw} busy={reopen.busy} onClick={() => reopen.run()}>
            Reopen
          </Button>
        )}
        <ButtonLink variant="primary" icon={ListChecks} to={`/professor/sessions/${id}`}>
          Roster
        </ButtonLink>
      </Row>
      {reopenableUntil && <Muted>You can reopen it until {formatTime(reopenableUntil)}.</Muted>}
    </div>
  );
}
