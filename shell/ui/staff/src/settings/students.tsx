import { Plus, Users } from 'lucide-react';
import { useState } from 'react';
import { useHost, useWholeList } from '../../../../sdk';
import {
  Button,
  Card,
  type Column,
  DataTable,
  EmptyState,
  Loaded,
  matchesStudent,
  Muted,
  Row,
  SearchBox,
  StudentName,
  useUrlParam,
} from '../../..';
import { graphql } from '../../generated';
import type { ManagedEnrollmentFragment } from '../../generated/graphql';
import { AddStudentsDialog } from './add-students-dialog';
import { RemoveStudentDialog } from './remove-student-dialog';

graphql(`
  fragment ManagedEnrollment on Enrollment {
    id
    student {
      id
      name
      email
      rollNumber
      section
      group
    }
  }
`);

const STUDENTS = graphql(`
  query ClassStudents($id: ID!, $after: String) {
    class(id: $id) {
      id
      enrollments(status: approved, first: 500, after: $after) {
        nodes {
          ...ManagedEnrollment
        }
        pageInfo {
          hasNextPage
          endCursor
        }
      }
    }
  }
`);

export function Students({ classId, editable }: { classId: string; editable: boolean }) {
  const { user } = useHost();
  const query = useWholeList(STUDENTS, { id: classId }, (data) => data.class?.enrollments);
  const [search, setSearch] = useUrlParam('search');
  const [adding, setAdding] = useState(false);
  const [chosen, setChosen] = useState<ManagedEnrollmentFragment>();

  const columns: Column<ManagedEnrollmentFragment>[] = [
    {
      id: 'name',
      label: 'Student',
      sortBy: ({ student }) => student.name,
      cell: ({ student }) => <StudentName student={student} />,
    },
    {
      id: 'group',
      label: 'Lab Group',
      sortBy: ({ student }) => student.group ?? '',
      cell: ({ student }) => student.group,
    },
    {
      id: 'actions',
      label: 'Actions',
      kind: 'actions',
      cell: (row) =>
        editable && (
          <Button
            variant="quietDanger"
            aria-label={`Remove ${row.student.name}`}
            onClick={() => setChosen(row)}
          >
            Remove
          </Button>
        ),
    },
  ];

  const actions = (
    <Row>
      <SearchBox label="Search students" value={search} onChange={setSearch} />
      {editable && user.confirmed && (
        <Button variant="primary" icon={Plus} onClick={() => setAdding(true)}>
          Add Students
        </Button>
      )}
    </Row>
  );

  return (
    <>
      {editable && !user.confirmed && (
        <Muted>
          Once your college's admin confirms your account, you can add students by section or roll number.
        </Muted>
      )}
      <Card title={`Students (${query.nodes.length})`} actions={actions} flush>
        <Loaded query={query} failure="Failed to load students. Please try again.">
          {() =>
            query.nodes.length === 0 ? (
              <EmptyState icon={Users} title="No students yet">
                Add them here, or share the join code.
              </EmptyState>
            ) : (
              <DataTable
                caption="Students"
                columns={columns}
                rows={query.nodes.filter(({ student }) => matchesStudent(search, student))}
                rowKey={({ id }) => id}
              />
            )
          }
        </Loaded>
      </Card>
      {adding && (
        <AddStudentsDialog classId={classId} onChange={query.reload} onClose={() => setAdding(false)} />
      )}
      {chosen && (
        <RemoveStudentDialog
          enrollment={chosen}
          onChange={query.reload}
          onClose={() => setChosen(undefined)}
        />
      )}
    </>
  );
}
