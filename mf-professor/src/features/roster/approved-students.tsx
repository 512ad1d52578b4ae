import {
  AttendanceMeter,
  Card,
  type Column,
  DataTable,
  EmptyState,
  matchesStudent,
  SearchBox,
  StudentName,
  useUrlParam,
} from '@haazir/shell/ui';
import { Users } from 'lucide-react';
import { graphql } from '../../../generated';
import type { ApprovedStudentFragment } from '../../../generated/graphql';

graphql(`
  fragment ApprovedStudent on Enrollment {
    id
    student {
      id
      name
      email
      rollNumber
      status
    }
    attendance {
      attendedSessions
      totalSessions
      percentage
    }
  }
`);

const COLUMNS: Column<ApprovedStudentFragment>[] = [
  {
    id: 'name',
    label: 'Student',
    sortBy: ({ student }) => student.name,
    cell: ({ student }) => <StudentName student={student} linkTo={student.id} />,
  },
  {
    id: 'sessions',
    label: 'Sessions',
    kind: 'number',
    sortBy: ({ attendance }) => attendance.attendedSessions,
    cell: ({ attendance }) => `${attendance.attendedSessions}/${attendance.totalSessions}`,
  },
  {
    id: 'percentage',
    label: 'Attendance',
    kind: 'full',
    sortBy: ({ attendance }) => attendance.percentage,
    cell: ({ attendance }) => <AttendanceMeter figures={attendance} />,
  },
];

export function ApprovedStudents({ enrollments }: { enrollments: ApprovedStudentFragment[] }) {
  const [search, setSearch] = useUrlParam('search');
  const rows = enrollments.filter(({ student }) => matchesStudent(search, student));
  const searchBox = enrollments.length > 0 && (
    <SearchBox label="Search students" value={search} onChange={setSearch} />
  );
  return (
    <Card title={`Approved Students (${enrollments.length})`} actions={searchBox} flush>
      {enrollments.length === 0 ? (
        <EmptyState icon={Users} title="No students yet">
          Share the join code. Requests appear here as they arrive.
        </EmptyState>
      ) : (
        <DataTable caption="Approved students" columns={COLUMNS} rows={rows} rowKey={({ id }) => id} />
      )}
    </Card>
  );
}
