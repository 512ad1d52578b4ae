import { condonationOrderInput, recommendationInput } from '@haazir/schema';
import { useCommand, usePageQuery } from '@haazir/shell/sdk';
import {
  Card,
  checkWith,
  FormDialog,
  Loaded,
  RowList,
  SelectField,
  SubjectLines,
  TextField,
  useForm,
} from '@haazir/shell/ui';
import { graphql } from '../../../generated';
import type { CondonationRowFragment } from '../../../generated/graphql';

graphql(`
  fragment CondonationRow on Condonation {
    id
    termName
    studentId
    studentName
    rollNumber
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
    viewerCanRecommend
    viewerCanDecide
    certificates {
      id
      name
    }
  }
`);

const LINES = graphql(`
  query CondonationLines($id: ID!) {
    condonationLines(id: $id) {
      ...SubjectLine
    }
  }
`);

const RECOMMEND = graphql(`
  mutation RecommendCondonation($id: ID!, $input: RecommendationInput!) {
    result: condonationRecommend(id: $id, input: $input) {
      condonation {
        ...CondonationRow
      }
    }
  }
`);

const DECIDE = graphql(`
  mutation DecideCondonation($id: ID!, $input: CondonationOrderInput!) {
    result: condonationDecide(id: $id, input: $input) {
      condonation {
        ...CondonationRow
      }
    }
  }
`);

const FAILED = 'Failed to save the decision. Please try again.';

interface Props {
  condonation: CondonationRowFragment;
  onClose: () => void;
}

function Shortages({ id }: { id: string }) {
  return (
    <Loaded
      query={usePageQuery(LINES, { id }, { fresh: true })}
      failure="Failed to load attendance data. Please try again."
    >
      {({ condonationLines: lines }) => (
        <Card flush>
          <RowList>
            {lines?.length ? <SubjectLines lines={lines} /> : <li>They are no longer short.</li>}
          </RowList>
        </Card>
      )}
    </Loaded>
  );
}

export function RecommendDialog({ condonation: { id, studentName }, onClose }: Props) {
  const save = useCommand(RECOMMEND);
  const inputOf = ({ view, note }: { view: string; note: string }) => ({ recommends: view === 'yes', note });
  const form = useForm({
    defaults: { view: 'yes', note: '' },
    check: (values) => checkWith(recommendationInput)(inputOf(values)),
    submit: (values) => save({ id, input: inputOf(values) }).then(onClose),
    fallback: FAILED,
  });
  return (
    <FormDialog
      form={form}
      title={`Your View: ${studentName}`}
      submitLabel="Send to the Exam Cell"
      onClose={onClose}
    >
      <Shortages id={id} />
      <SelectField form={form} name="view" label="Your view">
        <option value="yes">I recommend it</option>
        <option value="no">I do not recommend it</option>
      </SelectField>
      <TextField form={form} name="note" label="Note" hint="Optional. The student can read it." />
    </FormDialog>
  );
}

export function OrderDialog({ condonation, onClose }: Props) {
  const { id, studentName, state, subjectCodes, recommended, orderNumber, feeReceipt, decisionNote } =
    condonation;
  const save = useCommand(DECIDE);
  const defaults = {
    decision: state === 'refused' || (state !== 'granted' && recommended === false) ? 'refuse' : 'grant',
    orderNumber: orderNumber ?? '',
    feeReceipt: feeReceipt ?? '',
    note: decisionNote ?? '',
  };
  const inputOf = ({ decision, ...order }: typeof defaults) => ({
    ...order,
    grants: decision !== 'refuse',
    widens: decision === 'widen',
  });
  const form = useForm({
    defaults,
    check: (values) => checkWith(condonationOrderInput)(inputOf(values)),
    submit: (values) => save({ id, input: inputOf(values) }).then(onClose),
    fallback: FAILED,
  });
  return (
    <FormDialog form={form} title={`Order: ${studentName}`} submitLabel="Record It" onClose={onClose}>
      <Shortages id={id} />
      <SelectField
        form={form}
        name="decision"
        label="Decision"
        hint="It shows in the next list that is published."
      >
        <option value="grant">
          Granted, for {state === 'granted' ? subjectCodes.join(', ') : 'whatever can be condoned'}
        </option>
        {state === 'granted' && <option value="widen">Granted, for whatever can be condoned now</option>}
        <option value="refuse">Refused</option>
      </SelectField>
      <TextField form={form} name="orderNumber" label="Order Number" />
      <TextField form={form} name="feeReceipt" label="Fee Receipt" hint="Optional." />
      <TextField form={form} name="note" label="Note" hint="Optional. The student can read it." />
    </FormDialog>
  );
}
