import {
  AttendanceMeter,
  Card,
  type Column,
  DataTable,
  matchesStudent,
  Muted,
  SearchBox,
  Titled,
  useUrlParam,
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
    }
  }
`);

const COLUMNS: Column<ReportRowFragment>[] = [
  {
    id: 'name',
    label: 'Name',
    sortBy: ({ student }) => student.name,
    cell: ({ student }) => <Titled title={student.name} />,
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

export function ReportTable({ rows }: { rows: ReportRowFragment[] }) {
  const [search, setSearch] = useUrlParam('search');
  const found = rows.filter(({ student }) => matchesStudent(search, student));
  return (
    <Card
      title="Students"
      actions={<SearchBox label="Search students" value={search} onChange={setSearch} />}
      flush
    >
      <DataTable
        caption="Attendance by student"
        columns={COLUMNS}
        rows={found}
        rowKey={({ student }) => student.id}
      />
    </Card>
  );
}
