import { followUpInput, formatDay } from '@haazir/schema';
import { Plus, Trash2 } from 'lucide-react';
import { useState } from 'react';
import { useCan, useCommand } from '../../../sdk';
import {
  Button,
  Card,
  checkWith,
  ConfirmDialog,
  FormDialog,
  Muted,
  RowList,
  TextAreaField,
  TextField,
  Titled,
  useForm,
} from '../../../ui';
import { graphql } from '../../generated';
import type { FollowUpRowFragment } from '../../generated/graphql';

graphql(`
  fragment FollowUpRow on FollowUp {
    id
    day
    text
    authorName
    viewerCanDelete
  }
`);

const ADD = graphql(`
  mutation AddFollowUp($studentId: ID!, $input: FollowUpInput!) {
    result: followUpAdd(studentId: $studentId, input: $input) {
      __typename
    }
  }
`);

const DELETE = graphql(`
  mutation DeleteFollowUp($id: ID!) {
    result: followUpDelete(id: $id) {
      __typename
    }
  }
`);

interface Props {
  student: { id: string; name: string };
  today: string;
  onChange: () => void;
}

export function FollowUpDialog({ student, today, onChange, onClose }: Props & { onClose: () => void }) {
  const add = useCommand(ADD);
  const form = useForm({
    defaults: { text: '', day: today },
    check: checkWith(followUpInput),
    submit: (input) => add({ studentId: student.id, input }).then(onChange).then(onClose),
    fallback: 'Failed to save the note. Please try again.',
  });
  return (
    <FormDialog form={form} title={`Follow-up: ${student.name}`} submitLabel="Save Note" onClose={onClose}>
      <TextAreaField
        form={form}
        name="text"
        label="Note"
        hint="What you did, or were told. Their adviser and head, the office, the exam cell and admins can read it. The student cannot."
      />
      <TextField form={form} name="day" label="Day" type="date" max={today} />
    </FormDialog>
  );
}

export function FollowUps({ notes, ...props }: Props & { notes: FollowUpRowFragment[] }) {
  const [adding, setAdding] = useState(false);
  const [deleting, setDeleting] = useState<string>();
  const remove = useCommand(DELETE);
  const add = useCan()('followUp') && (
    <Button icon={Plus} onClick={() => setAdding(true)}>
      Add Note
    </Button>
  );
  return (
    <Card
      title="Follow-ups"
      actions={add}
      footer={<Muted>The student cannot see these, and they are not printed.</Muted>}
      flush
    >
      <RowList>
        {notes.map(({ id, day, text, authorName, viewerCanDelete }) => (
          <li key={id}>
            <Titled title={text}>
              {formatDay(day)} · {authorName}
            </Titled>
            {viewerCanDelete && (
              <Button
                variant="quiet"
                icon={Trash2}
                aria-label={`Delete the note of ${formatDay(day)}`}
                onClick={() => setDeleting(id)}
              />
            )}
          </li>
        ))}
        {notes.length === 0 && (
          <li>
            <Muted>None yet.</Muted>
          </li>
        )}
      </RowList>
      {adding && <FollowUpDialog {...props} onClose={() => setAdding(false)} />}
      {deleting && (
        <ConfirmDialog
          title="Delete Note"
          question="Delete this note? This cannot be undone."
          confirmLabel="Delete"
          fallback="Failed to delete the note. Please try again."
          onConfirm={() => remove({ id: deleting }).then(props.onChange)}
          onClose={() => setDeleting(undefined)}
        />
      )}
    </Card>
  );
}
