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
import { useState } from 'react';
import { graphql } from '../../../generated';
import { CertificatePicker, sayRequestIsIn, useSendCertificates } from './certificates';
import { prepareCertificates } from './shrink';

const ASK = graphql(`
  mutation AskLeave($input: LeaveRequestInput!) {
    result: leaveRequestCreate(input: $input) {
      leaveRequest {
        id
      }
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
  const send = useSendCertificates();
  const [files, setFiles] = useState<File[]>([]);
  const form = useForm({
    defaults: { ...leaveDefaults('medical', serverTime), collegeId: colleges[0]?.id ?? '' },
    check: (values) => checkWith(leaveInput)(leaveInputOf(values)),
    async submit(values) {
      // The files are read first, so that one which cannot be sent stops the request. Asking again makes no second one.
      const certificates = await prepareCertificates(files);
      const { leaveRequest } = await ask({ input: { ...leaveInputOf(values), collegeId: values.collegeId } });
      await send(leaveRequest.id, certificates).catch(sayRequestIsIn).finally(onSaved);
      onClose();
    },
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
      <CertificatePicker onPick={setFiles} />
    </FormDialog>
  );
}
