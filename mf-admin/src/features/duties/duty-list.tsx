import { describeDates } from '@haazir/schema';
import { useCommand } from '@haazir/shell/sdk';
import {
  Badge,
  Button,
  ConfirmDialog,
  EmptyState,
  plural,
  Row,
  RowList,
  StudentLink,
  Titled,
} from '@haazir/shell/ui';
import { IdCard } from 'lucide-react';
import { Fragment, useState } from 'react';
import { Link } from 'react-router';
import { graphql } from '../../../generated';
import type { DutyRowFragment } from '../../../generated/graphql';

graphql(`
  fragment DutyRow on Duty {
    id
    name
    inForce
    studentCount
    firstDay
    lastDay
    user {
      id
      name
    }
    advisees {
      id
      name
    }
  }
`);

const REVOKE = graphql(`
  mutation RevokeDuty($id: ID!) {
    result: dutyRevoke(id: $id) {
      __typename
    }
  }
`);

interface Props {
  duties: DutyRowFragment[];
  /** They are several people's. */
  withHolders?: boolean;
  onChange: () => void;
}

export function DutyList({ duties, withHolders, onChange }: Props) {
  const revoke = useCommand(REVOKE);
  const [ending, setEnding] = useState<DutyRowFragment>();
  if (duties.length === 0)
    return (
      <EmptyState icon={IdCard} title="No duties">
        An adviser, a head, a clerk or the exam cell sees and does their part, without being an admin.
        {withHolders && ' Open a person under Users to give them one, or import a sheet.'}
      </EmptyState>
    );
  return (
    <>
      <RowList>
        {duties.map((duty) => {
          const { id, name, inForce, studentCount, firstDay, lastDay, user, advisees } = duty;
          return (
            <li key={id}>
              <Titled title={name}>
                {withHolders && <Link to={`/admin/users/${user.id}`}>{user.name}</Link>}
                {(firstDay ?? lastDay) && (
                  <div>{describeDates({ from: firstDay ?? undefined, to: lastDay ?? undefined })}</div>
                )}
                {!withHolders &&
                  advisees.map((student, index) => (
                    <Fragment key={student.id}>
                      {index > 0 && ', '}
                      <StudentLink student={student} />
                    </Fragment>
                  ))}
              </Titled>
              <Row>
                <Badge tone={studentCount === 0 ? 'caution' : 'neutral'}>
                  {plural(studentCount, 'student')}
                </Badge>
                {!inForce && <Badge>Not in force</Badge>}
                <Button
                  variant="quietDanger"
                  aria-label={`End ${name}: ${user.name}`}
                  onClick={() => setEnding(duty)}
                >
                  End
                </Button>
              </Row>
            </li>
          );
        })}
      </RowList>
      {ending && (
        <ConfirmDialog
          title="End Duty"
          question={`End this duty of ${ending.user.name}'s: ${ending.name}?`}
          consequence="It takes effect at once. Leave that was waiting for them goes to the next desk."
          confirmLabel="End Duty"
          fallback="Failed to end the duty. Please try again."
          onConfirm={() => revoke({ id: ending.id }).then(onChange)}
          onClose={() => setEnding(undefined)}
        />
      )}
    </>
  );
}
