import { describeEarlierClasses } from '@haazir/schema';
import { useStudentFilter } from '@haazir/shell/staff';
import {
  AttendanceMeter,
  Card,
  type Column,
  DataTable,
  Muted,
  Row,
  StandingBadge,
  StudentLink,
  Titled,
} from '@haazir/shell/ui';
import { graphql } from '../../../generated';
import type { ReportRowFragment } from '../../../generated/graphql';

graphql(`
  fragment ReportRow on ReportRow {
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
      internalMarks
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

const COLUMNS: Column<ReportRowFragment>[] = [
  {
    id: 'name',
    label: 'Name',
    sortBy: ({ student }) => student.name,
    cell: ({ student, figures }) => (
      <Titled
        title={
          <Row>
            <StudentLink student={student} />
            {figures.standing !== 'meets' && <StandingBadge standing={figures.standing} />}
          </Row>
        }
      >
        {[
          figures.broughtTotal > 0 && `${figures.broughtAttended}/${figures.broughtTotal} brought forward`,
          describeEarlierClasses(figures.earlierClasses ?? []),
        ]
          .filter(Boolean)
          .join(' · ')}
      </Titled>
    ),
  },
  {
    id: 'rollNumber',
    label: 'Roll Number',
    sortBy: ({ student }) => student.rollNumber ?? '',
    cell: ({ student }) => student.rollNumber,
  },
  {
    id: 'email',
    label: 'Email',
    kind: 'full',
    sortBy: ({ student }) => student.email,
    cell: ({ student }) => <Muted>{student.email}</Muted>,
  },
  {
    id: 'attended',
    label: 'Attended',
    kind: 'number',
    sortBy: ({ figures }) => figures.attendedSessions,
    cell: ({ figures }) => figures.attendedSessions,
  },
  { id: 'total', label: 'Total Sessions', kind: 'number', cell: ({ figures }) => figures.totalSessions },
  {
    id: 'percentage',
    label: 'Percentage',
    kind: 'full',
    sortBy: ({ figures }) => figures.percentage,
    cell: ({ figures }) => <AttendanceMeter figures={figures} />,
  },
];

const MARKS: Column<ReportRowFragment> = {
  id: 'marks',
  label: 'Internal Marks',
  kind: 'number',
  sortBy: ({ figures }) => figures.internalMarks ?? 0,
  cell: ({ figures }) => figures.internalMarks,
};

export function ReportTable({ rows }: { rows: ReportRowFragment[] }) {
  const { keeps, controls } = useStudentFilter();
  return (
    <Card title="Students" actions={controls} flush>
      <DataTable
        caption="Attendance by student"
        columns={rows.some(({ figures }) => figures.internalMarks !== null) ? [...COLUMNS, MARKS] : COLUMNS}
        rows={rows.filter(keeps)}
        rowKey={({ student }) => student.id}
      />
    </Card>
  );
}
