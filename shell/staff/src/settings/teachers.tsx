import { coTeacherInput, formatDay, handOverInput } from '@haazir/schema';
import { Plus } from 'lucide-react';
import { useState } from 'react';
import { useCommand } from '../../../sdk';
import {
  Button,
  Card,
  checkWith,
  FormDialog,
  localDay,
  Muted,
  Option,
  RowList,
  TextField,
  useForm,
  useFormValue,
  useQuickAction,
} from '../../../ui';
import { graphql } from '../../generated';
import type { ClassTeachersFragment } from '../../generated/graphql';
import { OverrideField } from '../override-field';

graphql(`
  fragment ClassTeachers on Class {
    id
    viewerCanHandOver
    professor {
      id
      name
      email
    }
    coTeachers {
      firstDay
      lastDay
      professor {
        id
        name
        email
      }
    }
  }
`);

const ADD = graphql(`
  mutation AddCoTeacher($classId: ID!, $input: CoTeacherInput!) {
    result: coTeacherAdd(classId: $classId, input: $input) {
      class {
        ...ClassTeachers
      }
    }
  }
`);

const REMOVE = graphql(`
  mutation RemoveCoTeacher($classId: ID!, $professorId: ID!) {
    result: coTeacherRemove(classId: $classId, professorId: $professorId) {
      class {
        ...ClassTeachers
      }
    }
  }
`);

const HAND_OVER = graphql(`
  mutation HandOverClass($id: ID!, $email: String!, $reason: String) {
    result: classHandOver(id: $id, email: $email, reason: $reason) {
      class {
        ...ClassTeachers
      }
    }
  }
`);

const FAILED = 'Failed to update class. Please try again.';

interface DialogProps {
  classId: string;
  onClose: () => void;
}

function AddDialog({ classId, onClose }: DialogProps) {
  const add = useCommand(ADD);
  const form = useForm({
    defaults: { email: '', firstDay: '', lastDay: '' },
    check: checkWith(coTeacherInput),
    submit: ({ firstDay, ...input }) =>
      add({ classId, input: { ...input, firstDay: input.lastDay && firstDay } }).then(onClose),
    fallback: FAILED,
  });
  const substitutes = useFormValue(form, 'lastDay') !== '';
  return (
    <FormDialog form={form} title="Add Co-teacher" submitLabel="Add" onClose={onClose}>
      <TextField
        form={form}
        name="email"
        type="email"
        label="Professor's Email"
        hint="They can take and correct attendance."
      />
      <TextField
        form={form}
        name="lastDay"
        type="date"
        label="Last Day"
        hint="For a substitute, who can change only the sessions of their own days. Left empty, their access has no end."
      />
      {substitutes && (
        <TextField form={form} name="firstDay" type="date" label="First Day" hint="Left empty, today." />
      )}
    </FormDialog>
  );
}

function HandOverDialog({ classId, onClose }: DialogProps) {
  const handOver = useCommand(HAND_OVER);
  const form = useForm({
    defaults: { email: '', reason: '' },
    check: checkWith(handOverInput),
    submit: (values) => handOver({ id: classId, ...values }).then(onClose),
    fallback: FAILED,
  });
  return (
    <FormDialog form={form} title="Hand Over Class" submitLabel="Hand Over" onClose={onClose}>
      <Muted>Its students and history stay. Its present professor loses it.</Muted>
      <TextField form={form} name="email" type="email" label="New Professor's Email" />
      <OverrideField form={form} name="reason" />
    </FormDialog>
  );
}

interface Props {
  taught: ClassTeachersFragment;
  editable: boolean;
  serverTime: string;
}

export function Teachers({
  taught: { id: classId, professor, coTeachers, viewerCanHandOver },
  editable,
  serverTime,
}: Props) {
  const [dialog, setDialog] = useState<'add' | 'handOver'>();
  const send = useCommand(REMOVE);
  const remove = useQuickAction((professorId: string) => send({ classId, professorId }), FAILED);
  const Shown = dialog === 'add' ? AddDialog : HandOverDialog;
  const termOf = (firstDay: string | null, lastDay: string | null) =>
    firstDay && lastDay
      ? `Substitute, ${lastDay < localDay(serverTime) ? 'ended' : 'through'} ${formatDay(lastDay)}${firstDay < lastDay ? ` (first day ${formatDay(firstDay)})` : ''}`
      : 'Co-teacher';

  return (
    <Card
      title="Teachers"
      flush
      actions={
        editable && (
          <Button variant="primary" icon={Plus} onClick={() => setDialog('add')}>
            Add Co-teacher
          </Button>
        )
      }
    >
      <RowList>
        <Option title={professor.name} about={`Professor · ${professor.email}`}>
          {editable && viewerCanHandOver && <Button onClick={() => setDialog('handOver')}>Hand Over</Button>}
        </Option>
        {coTeachers.map(({ professor: { id, name, email }, firstDay, lastDay }) => (
          <Option key={id} title={name} about={`${termOf(firstDay, lastDay)} · ${email}`}>
            {editable && (
              <Button variant="quietDanger" aria-label={`Remove ${name}`} onClick={() => remove.run(id)}>
                Remove
              </Button>
            )}
          </Option>
        ))}
      </RowList>
      {dialog && <Shown classId={classId} onClose={() => setDialog(undefined)} />}
    </Card>
  );
}
