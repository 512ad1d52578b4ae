import { leaveInput } from '@haazir/schema';
import { useCommand } from '@haazir/shell/sdk';
import {
  checkWith,
  FormDialog,
  leaveDefaults,
  LeaveFields,
  leaveInputOf,
  SelectField,
  useForm,
} from '@haazir/shell/ui';
import { graphql } from '../../../generated';

const ASK = graphql(`
  mutation AskLeave($input: LeaveRequestInput!) {
    result: leaveRequestCreate(input: $input) {
      __typename
    }
  }
`);

interface Props {
  colleges: { id: string; name: string }[];
  serverTime: string;
  onSaved: () => void;
  onClose: () => void;
}

export function LeaveDialog({ colleges, serverTime, onSaved, onClose }: Props) {
  const ask = useCommand(ASK);
  const form = useForm({
    defaults: { ...leaveDefaults('medical', serverTime), collegeId: colleges[0]?.id ?? '' },
    check: (values) => checkWith(leaveInput)(leaveInputOf(values)),
    submit: (values) =>
      ask({ input: { ...leaveInputOf(values), collegeId: values.collegeId } })
        .then(onSaved)
        .then(onClose),
    fallback: 'Failed to send the request. Please try again.',
  });
  return (
    <FormDialog form={form} title="Ask for Leave" submitLabel="Send Request" onClose={onClose}>
      {colleges.length > 1 && (
        <SelectField form={form} name="collegeId" label="College">
          {colleges.map(({ id, name }) => (
            <option key={id} value={id}>
              {name}
            </option>
          ))}
        </SelectField>
      )}
      <LeaveFields form={form} />
    </FormDialog>
  );
}
