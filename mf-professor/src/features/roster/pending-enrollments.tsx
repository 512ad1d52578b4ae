import { useCommand, useHost } from '@haazir/shell/sdk';
import { Button, Card, formatDate, Row, RowList, Titled, useAction } from '@haazir/shell/ui';
import { Check, X } from 'lucide-react';
import { graphql } from '../../../generated';
import type { PendingEnrollmentFragment } from '../../../generated/graphql';
import { APPROVAL_FAILED, ApproveAllButton } from './approve-all';

graphql(`
  fragment PendingEnrollment on Enrollment {
    id
    createdAt
    student {
      id
      name
      email
      rollNumber
      college {
        id
        name
      }
    }
  }
`);

const APPROVE = graphql(`
  mutation ApproveEnrollment($id: ID!) {
    result: enrollmentApprove(id: $id) {
      enrollment {
        status
        ...ApprovedStudent
      }
    }
  }
`);

const REJECT = graphql(`
  mutation RejectEnrollment($id: ID!) {
    result: enrollmentReject(id: $id) {
      __typename
    }
  }
`);

function Request({
  enrollment,
  onDecided,
}: {
  enrollment: PendingEnrollmentFragment;
  onDecided: () => void;
}) {
  const { id, student, createdAt } = enrollment;
  const { notify } = useHost();
  const complain = (message: string) => notify({ type: 'error', message });
  const sendApproval = useCommand(APPROVE);
  const sendRejection = useCommand(REJECT);
  const approve = useAction(() => sendApproval({ id }).then(onDecided), APPROVAL_FAILED, complain);
  const reject = useAction(
    () => sendRejection({ id }).then(onDecided),
    'Failed to reject enrollment. Please try again.',
    complain,
  );

  return (
    <li>
      <Titled title={student.name}>
        {student.rollNumber && `${student.rollNumber} · `}
        {student.email} · {student.college?.name ?? 'No college'} · Requested {formatDate(createdAt)}
      </Titled>
      <Row>
        <Button
          icon={Check}
          busy={approve.busy}
          aria-label={`Approve ${student.name}`}
          onClick={() => approve.run()}
        >
          Approve
        </Button>
        <Button
          variant="quietDanger"
          icon={X}
          busy={reject.busy}
          aria-label={`Reject ${student.name}`}
          onClick={() => reject.run()}
        >
          Reject
        </Button>
      </Row>
    </li>
  );
}

interface Props {
  classId: string;
  enrollments: PendingEnrollmentFragment[];
  onDecided: () => void;
}

export function PendingEnrollments({ classId, enrollments, onDecided }: Props) {
  if (enrollments.length === 0) return null;
  return (
    <Card
      title={`Pending Enrollments (${enrollments.length})`}
      actions={enrollments.length > 1 && <ApproveAllButton classId={classId} onDecided={onDecided} />}
      flush
    >
      <RowList>
        {enrollments.map((enrollment) => (
          <Request key={enrollment.id} enrollment={enrollment} onDecided={onDecided} />
        ))}
      </RowList>
    </Card>
  );
}
