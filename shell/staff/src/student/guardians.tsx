import { guardianInput } from '@haazir/schema';
import { Pencil, Plus, Trash2 } from 'lucide-react';
import { useState } from 'react';
import { useCan, useCommand, useHost } from '../../../sdk';
import {
  Button,
  Card,
  CheckboxField,
  checkWith,
  ConfirmDialog,
  FormDialog,
  GuardianMessageLines,
  GuardianName,
  Muted,
  Row,
  RowList,
  TextField,
  useForm,
} from '../../../ui';
import { graphql } from '../../generated';
import type { GuardianRowFragment, StudentGuardiansFragment } from '../../generated/graphql';

graphql(`
  fragment GuardianRow on Guardian {
    id
    name
    email
    phone
    basis
    ownBasis
    unsubscribedAt
  }
`);

graphql(`
  fragment StudentGuardians on Query {
    guardians(studentId: $id) {
      ...GuardianRow
    }
    guardianMessages(studentId: $id, first: 100) {
      nodes {
        id
        createdAt
        recipient
        subject
        text
        state
      }
    }
  }
`);

const SAVE = graphql(`
  mutation SaveGuardian($studentId: ID!, $id: ID, $input: GuardianInput!) {
    result: guardianSave(studentId: $studentId, id: $id, input: $input) {
      __typename
    }
  }
`);

const DELETE = graphql(`
  mutation DeleteGuardian($id: ID!) {
    result: guardianDelete(id: $id) {
      __typename
    }
  }
`);

interface Props {
  studentId: string;
  onChange: () => void;
}

function GuardianDialog({
  studentId,
  guardian,
  onChange,
  onClose,
}: Props & { guardian: Partial<GuardianRowFragment>; onClose: () => void }) {
  const save = useCommand(SAVE);
  const form = useForm({
    defaults: {
      name: guardian.name ?? '',
      email: guardian.email ?? '',
      phone: guardian.phone ?? '',
      basis: guardian.ownBasis ?? '',
      hasAskedAgain: false,
    },
    check: checkWith(guardianInput),
    submit: (input) => save({ studentId, id: guardian.id, input }).then(onChange).then(onClose),
    fallback: 'Failed to save the guardian. Please try again.',
  });
  return (
    <FormDialog
      form={form}
      title={guardian.id ? 'Edit Guardian' : 'Add Guardian'}
      submitLabel="Save Guardian"
      onClose={onClose}
    >
      <TextField form={form} name="name" label="Name" />
      <TextField form={form} name="email" label="Email" type="email" />
      <TextField form={form} name="phone" label="Phone" type="tel" />
      <TextField
        form={form}
        name="basis"
        label="Basis for writing"
        hint="Such as a signed consent, with its date. Empty for the college's usual one."
      />
      {guardian.unsubscribedAt && (
        <CheckboxField
          form={form}
          name="hasAskedAgain"
          label="They have asked for messages again"
          hint="The audit trail keeps that you said so."
        />
      )}
    </FormDialog>
  );
}

export function Guardians({ guardians, guardianMessages, ...props }: Props & StudentGuardiansFragment) {
  const [editing, setEditing] = useState<Partial<GuardianRowFragment>>();
  const [doomed, setDoomed] = useState<GuardianRowFragment>();
  const remove = useCommand(DELETE);
  const mayEdit = useCan()('managePeople');
  const { timeZone } = useHost().user;
  const add = mayEdit && (
    <Button icon={Plus} onClick={() => setEditing({})}>
      Add Guardian
    </Button>
  );
  return (
    <Card
      title="Guardians"
      actions={add}
      footer={<Muted>The student sees who is told, and what was sent.</Muted>}
      flush
    >
      <RowList>
        {guardians.map((guardian) => (
          <li key={guardian.id}>
            <GuardianName guardian={guardian} />
            {mayEdit && (
              <Row>
                <Button
                  variant="quiet"
                  icon={Pencil}
                  aria-label={`Edit ${guardian.name}`}
                  onClick={() => setEditing(guardian)}
                />
                <Button
                  variant="quiet"
                  icon={Trash2}
                  aria-label={`Remove ${guardian.name}`}
                  onClick={() => setDoomed(guardian)}
                />
              </Row>
            )}
          </li>
        ))}
        {guardians.length === 0 && (
          <li>
            <Muted>None yet. The office adds them here, or from the people sheet.</Muted>
          </li>
        )}
        <GuardianMessageLines messages={guardianMessages.nodes} zone={timeZone} />
      </RowList>
      {editing && <GuardianDialog {...props} guardian={editing} onClose={() => setEditing(undefined)} />}
      {doomed && (
        <ConfirmDialog
          title="Remove Guardian"
          question={`Remove ${doomed.name}? The record of what they were sent stays.`}
          confirmLabel="Remove"
          fallback="Failed to remove the guardian. Please try again."
          onConfirm={() => remove({ id: doomed.id }).then(props.onChange)}
          onClose={() => setDoomed(undefined)}
        />
      )}
    </Card>
  );
}
