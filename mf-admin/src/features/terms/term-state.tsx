import { useCommand, usePageQuery } from '@haazir/shell/sdk';
import {
  Banner,
  Button,
  Card,
  CheckboxField,
  ConfirmDialog,
  FormDialog,
  Option,
  plural,
  RowList,
  TextField,
  useForm,
} from '@haazir/shell/ui';
import { useState } from 'react';
import { useNavigate } from 'react-router';
import { graphql } from '../../../generated';
import type { TermSummaryFragment } from '../../../generated/graphql';
import { TERM_FAILED } from './term-dialog';

const CLOSE = graphql(`
  mutation CloseTerm($id: ID!) {
    result: termClose(id: $id) {
      term {
        ...TermSummary
      }
    }
  }
`);

const REOPEN = graphql(`
  mutation ReopenTerm($id: ID!, $reason: String, $carriesOn: Boolean) {
    result: termReopen(id: $id, reason: $reason, carriesOn: $carriesOn) {
      term {
        ...TermSummary
      }
    }
  }
`);

const DELETE = graphql(`
  mutation DeleteTerm($id: ID!) {
    result: termDelete(id: $id) {
      deletedId
    }
  }
`);

const UNFINISHED = graphql(`
  query TermUnfinished($termId: ID!) {
    termUnfinished(id: $termId)
  }
`);

function Unfinished({ id }: { id: string }) {
  const sentences = usePageQuery(UNFINISHED, { termId: id }, { fresh: true }).data?.termUnfinished ?? [];
  return sentences.length > 0 && <Banner type="warning">{sentences.join(' ')}</Banner>;
}

interface Props {
  term: TermSummaryFragment;
  onClose: () => void;
}

function ReopenDialog({ term: { id, name }, onClose }: Props) {
  const reopen = useCommand(REOPEN);
  const form = useForm({
    defaults: { reason: '', carriesOn: false },
    check: ({ reason }) => (reason.trim() ? [] : [{ field: 'reason', message: 'Reason is required' }]),
    submit: (values) => reopen({ id, ...values }).then(onClose),
    fallback: TERM_FAILED,
  });
  return (
    <FormDialog form={form} title={`Reopen ${name}`} submitLabel="Reopen" onClose={onClose}>
      <Banner type="warning">
        Its classes become current again. Its lists then take in what has changed since it closed, such as
        leave and names. Students keep the sections that they had, and whoever has left since stays in them.
      </Banner>
      <TextField form={form} name="reason" label="Reason" hint="Kept in the audit trail." />
      <CheckboxField
        form={form}
        name="carriesOn"
        label="Teaching in it carries on"
        hint="For a term closed by mistake. Otherwise its last day becomes the day before it was closed, at the latest."
      />
    </FormDialog>
  );
}

/** Closing, reopening and deleting. */
export function TermState({ term }: Pick<Props, 'term'>) {
  const { id, name, closedAt, classCount } = term;
  const navigate = useNavigate();
  const [close, remove] = [useCommand(CLOSE), useCommand(DELETE)];
  const [dialog, setDialog] = useState<'close' | 'reopen' | 'delete'>();
  const onClose = () => setDialog(undefined);
  return (
    <Card flush>
      <RowList>
        {closedAt ? (
          <Option
            title="This term is closed"
            about="Nothing in it can change, and its lists read the same whatever happens later."
          >
            <Button onClick={() => setDialog('reopen')}>Reopen Term</Button>
          </Option>
        ) : (
          <Option
            title="End of term"
            about="Closing makes all of it read-only, so that its lists never change."
          >
            <Button onClick={() => setDialog('close')}>Close Term</Button>
          </Option>
        )}
        {classCount === 0 && (
          <Option title="Made by mistake" about="It has no classes, so nothing is lost.">
            <Button variant="quietDanger" onClick={() => setDialog('delete')}>
              Delete Term
            </Button>
          </Option>
        )}
      </RowList>
      {dialog === 'close' && (
        <ConfirmDialog
          title={`Close ${name}`}
          question={`Close it, with its ${plural(classCount, 'class', 'classes')}? They move under Archived, and any open session ends.`}
          consequence="Leave and corrections no longer reach a closed term. Reopening needs a reason."
          confirmLabel="Close It"
          harmless
          fallback={TERM_FAILED}
          onConfirm={() => close({ id })}
          onClose={onClose}
        >
          <Unfinished id={id} />
        </ConfirmDialog>
      )}
      {dialog === 'reopen' && <ReopenDialog term={term} onClose={onClose} />}
      {dialog === 'delete' && (
        <ConfirmDialog
          title="Delete Term"
          question={`Delete ${name}?`}
          confirmLabel="Delete"
          fallback={TERM_FAILED}
          onConfirm={() => remove({ id }).then(() => navigate('/admin/terms', { replace: true }))}
          onClose={onClose}
        />
      )}
    </Card>
  );
}
