import { CONDONATION_GROUNDS, condonationInput } from '@haazir/schema';
import { Refusal, useCommand } from '@haazir/shell/sdk';
import {
  Button,
  Card,
  checkWith,
  CondonationBadge,
  CondonationFacts,
  FormDialog,
  Row,
  SelectField,
  Stack,
  TextAreaField,
  useForm,
} from '@haazir/shell/ui';
import { useState } from 'react';
import { graphql } from '../../../generated';
import type { OwnCondonationFragment } from '../../../generated/graphql';
import { CertificatePicker, sayRequestIsIn, useSendCertificates } from './certificates';
import { prepareCertificates } from './shrink';

graphql(`
  fragment OwnCondonation on Condonation {
    id
    termId
    ground
    details
    state
    subjectCodes
    recommended
    reviewedByName
    reviewNote
    orderNumber
    feeReceipt
    decidedByName
    decisionNote
    earlierTerms
    cap
    certificates {
      id
      name
    }
  }
`);

const APPLY = graphql(`
  mutation ApplyForCondonation($termId: ID!, $input: CondonationInput!) {
    result: condonationApply(termId: $termId, input: $input) {
      condonation {
        id
      }
    }
  }
`);

interface Props {
  termId: string;
  condonation: OwnCondonationFragment | undefined;
  onChange: () => void;
}

function ApplyDialog({ termId, condonation, onChange, onClose }: Props & { onClose: () => void }) {
  const [apply, send] = [useCommand(APPLY), useSendCertificates('condonations')];
  const [files, setFiles] = useState<File[]>([]);
  const held = condonation?.certificates.length ?? 0;
  const form = useForm({
    defaults: { ground: condonation?.ground ?? 'medical', details: condonation?.details ?? '' },
    check: checkWith(condonationInput),
    async submit(input) {
      if (files.length + held === 0)
        throw new Refusal([
          { code: 'INVALID_INPUT', message: 'Add a certificate or a letter that shows your ground.' },
        ]);
      const certificates = await prepareCertificates(files, held);
      await send((await apply({ termId, input })).condonation.id, certificates)
        .catch(sayRequestIsIn)
        .finally(onChange);
      onClose();
    },
    fallback: 'Failed to send the application. Please try again.',
  });
  return (
    <FormDialog form={form} title="Apply for Condonation" submitLabel="Send Application" onClose={onClose}>
      <SelectField form={form} name="ground" label="Ground">
        {Object.entries(CONDONATION_GROUNDS).map(([ground, label]) => (
          <option key={ground} value={ground}>
            {label}
          </option>
        ))}
      </SelectField>
      <TextAreaField form={form} name="details" label="Details" />
      <CertificatePicker required onPick={setFiles} />
    </FormDialog>
  );
}

export function CondonationCard({ condonable, ...props }: Props & { condonable: string[] }) {
  const { condonation } = props;
  const [applying, setApplying] = useState(false);
  if (!condonation && condonable.length === 0) return null;
  return (
    <Card title="Condonation" actions={condonation && <CondonationBadge state={condonation.state} />}>
      <Stack>
        {condonation ? (
          <CondonationFacts condonation={condonation} />
        ) : (
          <p>
            You are a little short in {condonable.join(', ')}. Your college may excuse that, on a good ground,
            and need not. Your percentage stays as it is.
          </p>
        )}
        {!condonation?.reviewedByName && !condonation?.orderNumber && (
          <Row>
            <Button variant={condonation ? 'secondary' : 'primary'} onClick={() => setApplying(true)}>
              {condonation ? 'Change the Application' : 'Apply for Condonation'}
            </Button>
          </Row>
        )}
      </Stack>
      {applying && <ApplyDialog {...props} onClose={() => setApplying(false)} />}
    </Card>
  );
}
