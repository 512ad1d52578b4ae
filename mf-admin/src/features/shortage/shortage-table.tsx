import { STANDING_LABELS } from '@haazir/schema';
import { adminPath, useCan } from '@haazir/shell/sdk';
import {
  Badge,
  type Column,
  DataTable,
  Muted,
  Row,
  StandingBadge,
  StudentLink,
  Titled,
  VisuallyHidden,
} from '@haazir/shell/ui';
import { createSearchParams, Link, useSearchParams } from 'react-router';
import { graphql } from '../../../generated';
import type { ShortageRowFragment } from '../../../generated/graphql';
import styles from './shortage-table.module.css';

graphql(`
  fragment ShortageRow on ShortageRow {
    # With no id, or the cache would give every page the placement that this term's list has.
    student {
      studentId: id
      name
      email
      rollNumber
      department
      batch
      section
    }
    remarks
    overall {
      attendedSessions
      totalSessions
      percentage
      standing
    }
    subjects {
      code
      classIds
      figures {
        attendedSessions
        totalSessions
        percentage
        standing
      }
    }
  }
`);

const MOST_COLUMNS = 7;

type Figures = ShortageRowFragment['overall'];

/** The subjects that any of these students takes, in the order of `all`. */
export function subjectsIn<Subject extends { code: string }>(
  rows: ShortageRowFragment[],
  all: Subject[],
): Subject[] {
  const taken = new Set(rows.flatMap(({ subjects }) => subjects.map(({ code }) => code)));
  return all.filter(({ code }) => taken.has(code));
}

export function describeSubjects(subjects: { code: string; name: string }[]): string {
  return subjects.map(({ code, name }) => `${code}: ${name}.`).join(' ');
}

function Percentage({
  figures: { percentage, standing, totalSessions },
  code = '',
}: {
  figures: Figures;
  code?: string;
}) {
  if (standing === 'meets')
    return (
      <span>
        {code} {totalSessions > 0 ? `${percentage}%` : '–'}
      </span>
    );
  return (
    <Badge tone={standing === 'below' ? 'poor' : 'caution'}>
      {code} {percentage}% {STANDING_LABELS[standing]}
    </Badge>
  );
}

/** Leads to the student's line in the register or, for a subject with a lecture and a lab, to its classes. */
function SubjectLink({
  student,
  subject: { code, classIds, figures },
  named,
}: {
  student: ShortageRowFragment['student'];
  subject: ShortageRowFragment['subjects'][number];
  named?: boolean;
}) {
  const [params] = useSearchParams();
  const dates = [...params].filter(([name]) => name === 'from' || name === 'to');
  // An adviser has students, and no registers.
  const to = !useCan()('viewTimetable')
    ? adminPath(
        `/students/${student.studentId}?${createSearchParams({ term: params.getAll('term') }).toString()}`,
      )
    : classIds.length === 1
      ? `${adminPath()}/classes/${classIds[0]}/register?${createSearchParams([['search', student.email], ...dates]).toString()}`
      : `${adminPath()}/classes?${createSearchParams({ search: code, show: params.has('archived') ? 'archived' : [], term: params.getAll('term') }).toString()}`;
  return (
    <Link className={styles.subject} to={to}>
      <Percentage figures={figures} code={named ? code : ''} />
      <VisuallyHidden>
        : {student.name} in {code}
      </VisuallyHidden>
    </Link>
  );
}

export function ShortageTable({
  rows,
  subjects,
}: {
  rows: ShortageRowFragment[];
  subjects: { code: string }[];
}) {
  // The whole list's subjects if they fit, so that the columns stay put from page to page and under any order.
  const shown = subjects.length <= MOST_COLUMNS ? subjects : subjectsIn(rows, subjects);
  const bySubject: Column<ShortageRowFragment>[] =
    shown.length <= MOST_COLUMNS
      ? shown.map(({ code }) => ({
          id: `subject ${code}`,
          label: code,
          sortBy: 'server',
          kind: 'number',
          cell(row) {
            const subject = row.subjects.find((own) => own.code === code);
            return subject && <SubjectLink student={row.student} subject={subject} />;
          },
        }))
      : [
          {
            id: 'subject',
            label: 'Subjects',
            sortBy: 'server',
            kind: 'full',
            cell: (row) => (
              <Row>
                {row.subjects.map((subject) => (
                  <SubjectLink key={subject.code} student={row.student} subject={subject} named />
                ))}
              </Row>
            ),
          },
        ];
  const columns: Column<ShortageRowFragment>[] = [
    {
      id: 'name',
      label: 'Student',
      sortBy: 'server',
      cell: ({ student, remarks }) => (
        <Titled title={<StudentLink student={{ id: student.studentId, name: student.name }} />}>
          {student.rollNumber ?? student.email}
          {remarks && <div>{remarks}</div>}
        </Titled>
      ),
    },
    {
      id: 'overall',
      label: 'Overall',
      sortBy: 'server',
      kind: 'full',
      cell: ({ overall }) =>
        overall.totalSessions === 0 ? (
          <Muted>No sessions yet</Muted>
        ) : (
          <Titled
            title={
              <>
                {overall.percentage}% <StandingBadge standing={overall.standing} />
              </>
            }
          >
            {overall.attendedSessions} of {overall.totalSessions} overall
          </Titled>
        ),
    },
    ...bySubject,
  ];
  return (
    <DataTable
      caption="Shortage list"
      columns={columns}
      rows={rows}
      rowKey={({ student }) => student.email}
    />
  );
}
