import {
  BROUGHT_FORWARD_LEFT_OUT,
  type DateRange,
  describeDates,
  describeEarlierClasses,
  HOME_PATHS,
  OUTCOME_KEY,
} from '@haazir/schema';
import { CalendarClock, Printer, SearchX } from 'lucide-react';
import { useState } from 'react';
import { useWholeList } from '../../../sdk';
import {
  Banner,
  Button,
  Card,
  DownloadButtons,
  useHome,
  usePrinting,
  EmptyState,
  formatDateTime,
  Loaded,
  Muted,
  Row,
} from '../../../ui';
import { graphql } from '../../generated';
import type { RegisterColumnFragment, RegisterRowFragment } from '../../generated/graphql';
import { CellDialog } from './cell-dialog';
import { RegisterGrid } from './register-grid';
import { RegisterPrint } from './register-print';
import { SessionDialog } from './session-dialog';
import { useStudentFilter } from './student-filter';

graphql(`
  fragment RegisterColumn on RegisterColumn {
    attended
    total
    session {
      id
      startTime
      lectureStart
      topic
      periods
      state
      locked
      markCount
      viewerCanChange
      viewerCanDelete
      viewerCanOverrideLock
    }
  }
`);

graphql(`
  fragment RegisterRow on RegisterRow {
    outcomes
    departure
    student {
      id
      name
      email
      rollNumber
    }
    figures {
      attendedSessions
      totalSessions
      percentage
      standing
      broughtAttended
      broughtTotal
      earlierClasses {
        className
        attendedSessions
        totalSessions
      }
    }
  }
`);

graphql(`
  fragment RegisterClass on Class {
    id
    name
    subjectCode
    collegeName
    archivedAt
    professor {
      id
      name
    }
    countingRules {
      description
    }
  }
`);

const REGISTER = graphql(`
  query Register($id: ID!, $from: Day, $to: Day, $after: String) {
    stationery {
      id
      collegeName
      letterhead
      crest
    }
    class(id: $id) {
      ...RegisterClass
      register(from: $from, to: $to, first: 500, after: $after) {
        overall {
          asOf
          broughtForwardLeftOut
        }
        columns {
          ...RegisterColumn
        }
        nodes {
          ...RegisterRow
        }
      }
    }
  }
`);

/** Students by sessions, to read, correct, download and print. Render it directly inside a page. */
export function Register({ classId, range }: { classId: string; range: DateRange }) {
  const home = useHome();
  const query = useWholeList(REGISTER, { id: classId, ...range }, (data) => data.class?.register);
  const { keeps, controls } = useStudentFilter();
  const printing = usePrinting();
  const [chosen, setChosen] = useState<{ column: RegisterColumnFragment; row?: RegisterRowFragment }>();
  const taught = query.data?.class;
  const dialogProps = { onChange: query.reload, onClose: () => setChosen(undefined) };
  const rows = query.nodes.filter(keeps);

  function content({ register: { columns, overall }, ...held }: NonNullable<typeof taught>) {
    const notes = overall.broughtForwardLeftOut ? [BROUGHT_FORWARD_LEFT_OUT] : [];
    const moves = rows.flatMap(({ student, departure, figures }) => {
      const note = departure ? `${departure}.` : describeEarlierClasses(figures.earlierClasses ?? []);
      return note ? { id: student.id, text: `${student.name}: ${note}` } : [];
    });
    if (printing)
      return (
        <RegisterPrint
          stationery={query.data?.stationery}
          taught={held}
          columns={columns}
          rows={rows}
          about={[
            `${describeDates(range)}. True as of ${formatDateTime(overall.asOf)}.${rows.length < query.nodes.length ? ` Filtered: ${rows.length} of ${query.nodes.length} students.` : ''}`,
            ...notes,
            ...moves.map(({ text }) => text),
          ]}
        />
      );
    return (
      <>
        {notes.map((note) => (
          <Banner key={note} type="warning">
            {note}
          </Banner>
        ))}
        <Row justify="between">
          {controls}
          <Row>
            <DownloadButtons
              path={`${home === HOME_PATHS.professor ? '/prof' : home}/classes/${classId}/register`}
              filter={range}
            />
            <Button icon={Printer} onClick={() => print()}>
              Print
            </Button>
          </Row>
        </Row>
        {columns.length > 0 && rows.length > 0 ? (
          <RegisterGrid
            columns={columns}
            rows={rows}
            onChoose={held.archivedAt ? undefined : (column, row) => setChosen({ column, row })}
          />
        ) : (
          <Card>
            <EmptyState
              icon={CalendarClock}
              title={columns.length > 0 ? 'No students to show' : 'No sessions yet'}
            />
          </Card>
        )}
        <Muted>
          {OUTCOME_KEY}
          {!held.archivedAt && ' Choose a cell to correct it, or a date to change its day or periods.'}
        </Muted>
        {moves.map(({ id, text }) => (
          <Muted key={id}>{text}</Muted>
        ))}
        {chosen?.row && (
          <CellDialog
            session={chosen.column.session}
            student={chosen.row.student}
            outcome={
              chosen.row.outcomes[columns.findIndex(({ session }) => session.id === chosen.column.session.id)]
            }
            {...dialogProps}
          />
        )}
        {chosen && !chosen.row && <SessionDialog session={chosen.column.session} {...dialogProps} />}
      </>
    );
  }

  return (
    <Loaded query={query} failure="Failed to load attendance data. Please try again.">
      {() =>
        taught ? (
          content(taught)
        ) : (
          <Card>
            <EmptyState icon={SearchX} title="Class not found" />
          </Card>
        )
      }
    </Loaded>
  );
}
