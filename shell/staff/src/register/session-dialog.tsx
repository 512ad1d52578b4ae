import { CalendarClock, Trash2 } from 'lucide-react';
import { useState } from 'react';
import { useCommand } from '../../../sdk';
import { Banner, Button, formatDateTime, FormDialog, Row, TextField, useForm } from '../../../ui';
import { graphql } from '../../generated';
import { NOT_YOUR_DAY } from '../marks';
import { OverrideField } from '../override-field';
import { RedateDialog } from '../redate-dialog';
import { DeleteSessionDialog, PeriodsField } from '../session-parts';
import { SET_TOPIC } from '../topic-form';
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
  const [step, setStep] = useState<'delete' | 'redate'>();
  const save = useCommand(SET_PERIODS);
  const remove = useCommand(DELETE);
  const setTopic = useCommand(SET_TOPIC);
  const form = useForm({
    defaults: { periods: String(session.periods), topic: session.topic ?? '', reason: '' },
    check: () => [],
    async submit({ topic, ...values }, changed) {
      if (changed.includes('topic')) await setTopic({ id, topic }).then(onChange);
      if (changed.includes('periods'))
        await save({ id, ...values, periods: Number(values.periods) }).then(onChange);
      onClose();
    },
    fallback: 'Failed to update session. Please try again.',
  });

  if (step === 'redate')
    return <RedateDialog session={{ id, startTime }} onChange={onChange} onClose={onClose} />;
  if (step === 'delete')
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
      title={`Session of ${formatDateTime(session.lectureStart ?? startTime)}`}
      submitLabel="Update Session"
      onClose={onClose}
    >
      {!session.viewerCanChange && <Banner type="warning">{NOT_YOUR_DAY}</Banner>}
      <TextField form={form} name="topic" label="Topic Taught" />
      <PeriodsField form={form} name="periods" />
      {locked && session.viewerCanOverrideLock && <OverrideField form={form} name="reason" shown />}
      <Row>
        {session.viewerCanChange && session.state === 'ended' && (
          <Button variant="quiet" icon={CalendarClock} onClick={() => setStep('redate')}>
            Change Date
          </Button>
        )}
        {session.viewerCanDelete && (
          <Button variant="quietDanger" icon={Trash2} onClick={() => setStep('delete')}>
            Delete Session
          </Button>
        )}
      </Row>
    </FormDialog>
  );
}
