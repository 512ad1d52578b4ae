import { useCommand, usePageQuery } from '@haazir/shell/sdk';
import { DeleteSessionDialog, RedateDialog } from '@haazir/shell/staff';
import {
  Badge,
  Button,
  ButtonLink,
  Card,
  EmptyState,
  formatSpan,
  Loaded,
  Pager,
  Row,
  RowList,
  Titled,
  usePager,
} from '@haazir/shell/ui';
import { CalendarClock, ClipboardPen, ListChecks, Pencil, Trash2 } from 'lucide-react';
import { useEffect, useRef, useState } from 'react';
import { graphql } from '../../../generated';
import type { ManagedSessionFragment } from '../../../generated/graphql';
import { EditSessionDialog } from './edit-session-dialog';
import { DELETE_SESSION } from './session-calls';

graphql(`
  fragment ManagedSession on AttendanceSession {
    id
    state
    running
    viewerCanChange
    viewerCanDelete
    startTime
    endTime
    description
    periods
    presentCount
    markCount
    takenBy {
      id
      name
    }
  }
`);

const SESSIONS = graphql(`
  query ClassSessions($classId: ID!, $first: Int!, $after: String) {
    class(id: $classId) {
      id
      sessions(first: $first, after: $after) {
        totalCount
        nodes {
          ...ManagedSession
        }
      }
    }
  }
`);

interface Props {
  classId: string;
  readOnly: boolean;
  /** The server's time when the class was last read. The list is read again whenever the class is. */
  asOf: string;
  onChange: () => void;
}

function SessionRow({
  session,
  readOnly,
  asOf,
  onChange,
}: { session: ManagedSessionFragment } & Omit<Props, 'classId'>) {
  const [dialog, setDialog] = useState<'edit' | 'redate' | 'delete'>();
  const close = () => setDialog(undefined);
  const remove = useCommand(DELETE_SESSION);
  const when = formatSpan(session.startTime, session.endTime);
  const open = session.state === 'open';
  const scheduled = open && !session.running;
  return (
    <li>
      <Titled
        title={
          <>
            {when}{' '}
            <Badge tone={session.running ? 'good' : open ? 'accent' : 'neutral'}>
              {session.running ? 'Active' : open ? 'Scheduled' : 'Ended'}
            </Badge>
          </>
        }
      >
        {[
          !scheduled && `${session.presentCount} present`,
          session.periods > 1 && `${session.periods} periods`,
          session.takenBy && `${scheduled ? 'Scheduled' : 'Taken'} by ${session.takenBy.name}`,
          session.description,
        ]
          .filter(Boolean)
          .join(' · ')}
      </Titled>
      <Row>
        <ButtonLink
          variant="quiet"
          icon={ListChecks}
          aria-label={`Roster of ${when}`}
          to={`/professor/sessions/${session.id}`}
        >
          Roster
        </ButtonLink>
        {open && session.viewerCanChange && (
          <Button
            variant="quiet"
            icon={Pencil}
            aria-label={`Edit the session of ${when}`}
            onClick={() => setDialog('edit')}
          >
            Edit
          </Button>
        )}
        {!open && !readOnly && session.viewerCanChange && (
          <Button
            variant="quiet"
            icon={CalendarClock}
            aria-label={`Change Date of ${when}`}
            onClick={() => setDialog('redate')}
          >
            Change Date
          </Button>
        )}
        {!readOnly && session.viewerCanDelete && (
          <Button
            variant="quietDanger"
            icon={Trash2}
            aria-label={`Delete the session of ${when}`}
            onClick={() => setDialog('delete')}
          >
            Delete
          </Button>
        )}
      </Row>
      {dialog === 'edit' && (
        <EditSessionDialog session={session} serverTime={asOf} onSaved={onChange} onClose={close} />
      )}
      {dialog === 'redate' && <RedateDialog session={session} onChange={onChange} onClose={close} />}
      {dialog === 'delete' && (
        <DeleteSessionDialog
          markCount={session.markCount}
          onConfirm={() => remove({ id: session.id }).then(onChange)}
          onClose={close}
        />
      )}
    </li>
  );
}

export function SessionManagement({ classId, readOnly, asOf, onChange }: Props) {
  const paging = usePager(8, classId);
  const query = usePageQuery(SESSIONS, { classId, first: paging.first, after: paging.after });
  const { reload } = query;
  const openedAt = useRef(asOf);
  useEffect(() => {
    if (asOf !== openedAt.current) reload();
  }, [asOf, reload]);

  const list = query.data?.class?.sessions;
  return (
    <>
      <Card
        title="Session Management"
        actions={
          !readOnly && (
            <ButtonLink icon={ClipboardPen} to="record">
              Record from Paper
            </ButtonLink>
          )
        }
        flush
      >
        <Loaded query={query} failure="Failed to load sessions. Please try again.">
          {() =>
            list?.totalCount ? (
              <RowList>
                {list.nodes.map((session) => (
                  <SessionRow
                    key={session.id}
                    readOnly={readOnly}
                    session={session}
                    asOf={asOf}
                    onChange={onChange}
                  />
                ))}
              </RowList>
            ) : (
              <EmptyState icon={CalendarClock} title="No sessions yet">
                Start a session to take attendance.
              </EmptyState>
            )
          }
        </Loaded>
      </Card>
      {list && <Pager paging={paging} list={list} />}
    </>
  );
}
