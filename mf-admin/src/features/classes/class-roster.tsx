import { useWholeList } from '@haazir/shell/sdk';
import {
  AttendanceMeter,
  Card,
  type Column,
  DataTable,
  EmptyState,
  Loaded,
  Muted,
  matchesStudent,
  Row,
  SearchBox,
  StudentName,
} from '@haazir/shell/ui';
import { Users } from 'lucide-react';
import { useState } from 'react';
import { graphql } from '../../../generated';
import type { RosterRowFragment } from '../../../generated/graphql';

graphql(`
  fragment RosterRow on Enrollment {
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

const ROSTER = graphql(`
  query ClassRoster($id: ID!, $after: String) {
    class(id: $id) {
      id
      heldSessionCount
      enrollments(status: approved, first: 500, after: $after) {
        totalCount
        nodes {
          ...RosterRow
        }
      }
    }
  }
`);

const COLUMNS: Column<RosterRowFragment>[] = [
  {
    id: 'name',
    label: 'Student',
    sortBy: ({ student }) => student.name,
    cell: ({ student }) => <StudentName student={student} linkTo={student.id} />,
  },
  {
    id: 'attended',
    label: 'Sessions',
    cell: ({ attendance }) => `Attended: ${attendance.attendedSessions}/${attendance.totalSessions}`,
  },
  {
    id: 'percentage',
    label: 'Attendance',
    kind: 'full',
    sortBy: ({ attendance }) => attendance.percentage,
    cell: ({ attendance }) => <AttendanceMeter figures={attendance} middle="Average" />,
  },
];

export function ClassRoster({ id, joinCode }: { id: string; joinCode: string }) {
  const query = useWholeList(ROSTER, { id }, (data) => data.class?.enrollments);
  const [search, setSearch] = useState('');
  const held = query.data?.class;
  const totals = held && (
    <Muted>
      Total Students: {held.enrollments.totalCount} · Total Sessions: {held.heldSessionCount}
    </Muted>
  );
  return (
    <Card
      title="Enrolled Students & Attendance"
      actions={
        <Row>
          {totals}
          <SearchBox label="Search students" value={search} onChange={setSearch} />
        </Row>
      }
      flush
    >
      <Loaded query={query} failure="Failed to load students. Please try again.">
        {() =>
          query.nodes.length === 0 ? (
            <EmptyState icon={Users} title="No students enrolled">
              Students can join this class using the join code: {joinCode}
            </EmptyState>
          ) : (
            <DataTable
              caption="Enrolled students"
              columns={COLUMNS}
              rows={query.nodes.filter(({ student }) => matchesStudent(search, student))}
              rowKey={(row) => row.id}
            />
          )
        }
      </Loaded>
    </Card>
  );
}
