import { formatDay } from '@haazir/schema';
import { Plus, Users } from 'lucide-react';
import { useState } from 'react';
import { useWholeList } from '../../../sdk';
import {
  Button,
  Card,
  type Column,
  DataTable,
  EmptyState,
  formatDate,
  Loaded,
  matchesStudent,
  Muted,
  Row,
  RowList,
  SearchBox,
  StudentName,
  useUrlParam,
} from '../../../ui';
import { graphql } from '../../generated';
import type { ManagedEnrollmentFragment } from '../../generated/graphql';
import { AddStudentsDialog } from './add-students-dialog';
import { FirstCountedDayDialog, MoveStudentDialog } from './manage-student-dialog';
import { RemoveStudentDialog } from './remove-student-dialog';

graphql(`
  fragment ManagedEnrollment on Enrollment {
    id
    firstCountedDay
    class {
      id
      subjectCode
      term {
        id
      }
    }
    student {
      id
      name
      email
      rollNumber
      status
      section
      group
    }
  }
`);

const STUDENTS = graphql(`
  query ClassStudents($id: ID!, $after: String) {
    class(id: $id) {
      id
      viewerCanAddStudents
      viewerCanPlaceStudents
      formerStudents(first: 500) {
        nodes {
          endedAt
          movedTo
          student {
            id
            name
            email
            rollNumber
          }
        }
      }
      enrollments(status: approved, first: 500, after: $after) {
        nodes {
          ...ManagedEnrollment
        }
      }
    }
  }
`);

const DIALOGS = { 'Count From': FirstCountedDayDialog, Move: MoveStudentDialog, Remove: RemoveStudentDialog };

export function Students({ classId, editable }: { classId: string; editable: boolean }) {
  const query = useWholeList(STUDENTS, { id: classId }, (data) => data.class?.enrollments);
  const [search, setSearch] = useUrlParam('search');
  const [adding, setAdding] = useState(false);
  const [chosen, setChosen] = useState<{
    action: keyof typeof DIALOGS;
    enrollment: ManagedEnrollmentFragment;
  }>();
  const taught = query.data?.class;
  const former = taught?.formerStudents.nodes ?? [];
  const Shown = DIALOGS[chosen?.action ?? 'Remove'];
  const offered = taught?.viewerCanPlaceStudents
    ? (['Count From', 'Move', 'Remove'] as const)
    : (['Remove'] as const);

  const columns: Column<ManagedEnrollmentFragment>[] = [
    {
      id: 'name',
      label: 'Student',
      sortBy: ({ student }) => student.name,
      cell: ({ student }) => <StudentName student={student} linkTo={student.id} />,
    },
    {
      id: 'group',
      label: 'Lab Group',
      sortBy: ({ student }) => student.group ?? '',
      cell: ({ student, firstCountedDay }) =>
        [student.group, firstCountedDay && `Counted from ${formatDay(firstCountedDay)}`]
          .filter(Boolean)
          .join(' · '),
    },
    {
      id: 'actions',
      label: 'Actions',
      kind: 'actions',
      cell: (row) =>
        editable && (
          <Row justify="end">
            {offered.map((action) => (
              <Button
                key={action}
                variant={action === 'Remove' ? 'quietDanger' : 'quiet'}
                aria-label={`${action}: ${row.student.name}`}
                onClick={() => setChosen({ action, enrollment: row })}
              >
                {action}
              </Button>
            ))}
          </Row>
        ),
    },
  ];

  const actions = (
    <Row>
      <SearchBox label="Search students" value={search} onChange={setSearch} />
      {editable && taught?.viewerCanAddStudents && (
        <Button variant="primary" icon={Plus} onClick={() => setAdding(true)}>
          Add Students
        </Button>
      )}
    </Row>
  );

  return (
    <>
      {editable && taught?.viewerCanAddStudents === false && (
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
      {former.length > 0 && (
        <Card
          title={`Former Students (${former.length})`}
          footer={<Muted>The register still shows their sessions here, which can be corrected there.</Muted>}
          flush
        >
          <RowList>
            {former.map(({ student, endedAt, movedTo }) => (
              <li key={student.id}>
                <StudentName student={student} />
                <Muted>
                  {movedTo
                    ? `Moved on ${formatDate(endedAt)}, now in ${movedTo}`
                    : `Left on ${formatDate(endedAt)}`}
                </Muted>
              </li>
            ))}
          </RowList>
        </Card>
      )}
      {adding && (
        <AddStudentsDialog classId={classId} onChange={query.reload} onClose={() => setAdding(false)} />
      )}
      {chosen && (
        <Shown enrollment={chosen.enrollment} onChange={query.reload} onClose={() => setChosen(undefined)} />
      )}
    </>
  );
}
