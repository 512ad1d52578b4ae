import { datedInput, formatDay, placementInput, placementLabel } from '@haazir/schema';
import { useCommand, useHost } from '@haazir/shell/sdk';
import {
  Banner,
  checkWith,
  ConfirmDialog,
  FieldPairs,
  FormDialog,
  plural,
  TextField,
  Titled,
  useForm,
} from '@haazir/shell/ui';
import { useState } from 'react';
import { graphql } from '../../../generated';
import type { ChangeSectionMutation, ChangeSectionMutationVariables } from '../../../generated/graphql';
import type { UserDialogProps } from './delete-user-dialog';

const CHANGE = graphql(`
  mutation ChangeSection($id: ID!, $input: PlacementInput!, $from: Day, $preview: Boolean, $reason: String) {
    result: studentChangeSection(id: $id, input: $input, from: $from, preview: $preview, reason: $reason) {
      moves {
        from {
          id
          name
        }
        to {
          id
          name
        }
        before {
          attendedSessions
          totalSessions
        }
        after {
          attendedSessions
          totalSessions
        }
      }
      unmoved {
        class {
          id
          name
        }
        reason
      }
    }
  }
`);

const fractionOf = ({
  attendedSessions,
  totalSessions,
}: {
  attendedSessions: number;
  totalSessions: number;
}) => `${attendedSessions}/${totalSessions}`;

const FAILED = 'Failed to change the section. Please try again.';

/** The new placement, a preview of its moves, and then all of it at once. */
export function ChangeSectionDialog({ user, onChange, onClose }: UserDialogProps) {
  const { notify } = useHost();
  const send = useCommand(CHANGE);
  const [preview, setPreview] = useState<{
    change: ChangeSectionMutationVariables;
    plan: ChangeSectionMutation['result'];
  }>();
  const form = useForm({
    defaults: {
      department: user.department ?? '',
      batch: String(user.batch ?? ''),
      section: user.section ?? '',
      group: user.group ?? '',
      from: '',
    },
    check: checkWith(placementInput.extend(datedInput.shape)),
    async submit({ from, batch, ...placement }) {
      const change = { id: user.id, from, input: { ...placement, batch: Number(batch) || null } };
      setPreview({ change, plan: await send({ ...change, preview: true }) });
    },
    fallback: FAILED,
  });

  if (!preview)
    return (
      <FormDialog form={form} title={`Change Section: ${user.name}`} submitLabel="Preview" onClose={onClose}>
        <FieldPairs>
          <TextField form={form} name="section" label="Section" />
          <TextField form={form} name="group" label="Lab Group" />
          <TextField form={form} name="department" label="Department" />
          <TextField form={form} name="batch" label="Batch (Intake Year)" inputMode="numeric" />
        </FieldPairs>
        <TextField
          form={form}
          name="from"
          type="date"
          label="From"
          hint="Their first day in the new section, which may have passed. Left empty, from now."
        />
      </FormDialog>
    );

  const {
    change,
    plan: { moves, unmoved },
  } = preview;
  async function commit(reason: string) {
    const done = await send({ ...change, reason });
    notify({
      type: 'success',
      message: `Section changed, and ${plural(done.moves.length, 'class', 'classes')} with it.`,
    });
    onChange();
    onClose();
  }
  return (
    <ConfirmDialog
      title={`Change Section: ${user.name}`}
      question={`${placementLabel(change.input) || 'No section'}, from ${change.from ? formatDay(change.from) : 'now'}. ${moves?.length ? 'What they had before then counts in the new classes.' : 'No class of theirs moves.'}`}
      confirmLabel="Change Section"
      harmless
      fallback={FAILED}
      onConfirm={commit}
      onClose={() => setPreview(undefined)}
    >
      {moves?.map(({ from, to, before, after }) => (
        <Titled key={from.id} title={`Moves to ${to.name}`}>
          From {from.name}. Now {fractionOf(before)}, and then {fractionOf(after)}.
        </Titled>
      ))}
      {moves?.some(({ before, after }) => fractionOf(before) !== fractionOf(after)) && (
        <Banner type="warning">
          The figures change, because from that day the new class's sessions count in place of the old one's.
          Mark those that they attended in its register, or choose a later day.
        </Banner>
      )}
      {unmoved?.map(({ class: stays, reason }) => (
        <Banner key={stays.id} type="warning">
          Stays in {stays.name}: {reason}.
        </Banner>
      ))}
    </ConfirmDialog>
  );
}
