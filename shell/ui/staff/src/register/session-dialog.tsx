import { formatDateTime } from '@haazir/schema';
import { Trash2 } from 'lucide-react';
import { useState } from 'react';
import { Button, FormDialog, Row, useForm } from '../../..';
import { useCommand, useHost } from '../../../../sdk';
import { graphql } from '../../generated';
import { OverrideField } from '../override-field';
import { DeleteSessionDialog, PeriodsField } from '../session-parts';
import type { RegisterDialogProps } from './cell-dialog';

const SET_PERIODS = graphql(`
  mutation SetPeriods($id: ID!, $periods: Int!, $reason: String) {
    result: sessionSetPeriods(id: $id, periods: $periods, reason: $reason) {
      __typename
    }
  }
`);

const DELETE = graphql(`
  mutation DeleteRegisterSession($id: ID!, $reason: String) {
    result: sessionDelete(id: $id, reason: $reason) {
      __typename
    }
  }
`);

export function SessionDialog({
  session: { id, startTime, markCount, locked, ...session },
  onChange,
  onClose,
}: RegisterDialogProps) {
  const { user } = useHost();
  const [deleting, setDeleting] = useState(false);
  const save = useCommand(SET_PERIODS);
  const remove = useCommand(DELETE);
  const form = useForm({
    defaults: { periods: String(session.periods), reason: '' },
    check: () => [],
    submit: (values) =>
      save({ id, ...values, periods: Number(values.periods) })
        .then(onChange)
        .then(onClose),
    fallback: 'Failed to update session. Please try again.',
  });

  if (deleting)
    return (
      <DeleteSessionDialog
        markCount={markCount}
        onConfirm={(reason) => remove({ id, reason }).then(onChange)}
        onClose={onClose}
      />
    );
  return (
    <FormDialog
      form={form}
      title={`Session of ${formatDateTime(startTime)}`}
      submitLabel="Update Session"
      onClose={onClose}
    >
      <PeriodsField form={form} name="periods" />
      {locked && user.role === 'college_admin' && <OverrideField form={form} name="reason" shown />}
      <Row>
        <Button variant="quietDanger" icon={Trash2} onClick={() => setDeleting(true)}>
          Delete Session
        </Button>
      </Row>
    </FormDialog>
  );
}
