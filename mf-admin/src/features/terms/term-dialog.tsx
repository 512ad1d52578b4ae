import { termDayProblems, termInput } from '@haazir/schema';
import { useCommand } from '@haazir/shell/sdk';
import { checkWith, FieldPairs, FormDialog, Muted, TextField, useForm } from '@haazir/shell/ui';
import { graphql } from '../../../generated';
import type { TermSummaryFragment } from '../../../generated/graphql';

const CREATE = graphql(`
  mutation CreateTerm($input: TermInput!) {
    result: termCreate(input: $input) {
      term {
        id
      }
    }
  }
`);

const UPDATE = graphql(`
  mutation UpdateTerm($id: ID!, $input: TermInput!, $only: [String!]) {
    result: termUpdate(id: $id, input: $input, only: $only) {
      term {
        ...TermSummary
      }
    }
  }
`);

export const TERM_FAILED = 'Failed to save the term. Please try again.';

interface Props {
  /** Without one, it makes a new term. */
  term?: TermSummaryFragment;
  onCreated?: () => void;
  onClose: () => void;
}

export function TermDialog({ term, onCreated, onClose }: Props) {
  const [create, update] = [useCommand(CREATE), useCommand(UPDATE)];
  const form = useForm({
    defaults: { name: term?.name ?? '', firstDay: term?.firstDay ?? '', lastDay: term?.lastDay ?? '' },
    check: (values) => [...checkWith(termInput)(values), ...termDayProblems(values)],
    submit: (input, only) =>
      (term ? update({ id: term.id, input, only }) : create({ input }).then(onCreated)).then(onClose),
    fallback: TERM_FAILED,
  });
  return (
    <FormDialog
      form={form}
      title={term ? 'Edit Term' : 'New Term'}
      submitLabel={term ? 'Save Term' : 'Create Term'}
      onClose={onClose}
    >
      <TextField
        form={form}
        name="name"
        label="Name"
        hint={!term && "It starts with the latest term's rules, and no classes."}
      />
      {!term?.closedAt && (
        <>
          <FieldPairs>
            <TextField form={form} name="firstDay" type="date" label="First Day" />
            <TextField form={form} name="lastDay" type="date" label="Last Day" />
          </FieldPairs>
          <Muted>
            Both are optional, and never decide which sessions count. The term's lists place students as on
            its last day.
          </Muted>
        </>
      )}
    </FormDialog>
  );
}
