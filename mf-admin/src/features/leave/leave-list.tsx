import { decisionInput, DESK_NAMES, OUTCOME_NAMES } from '@haazir/schema';
import { useCan, useCommand, useHost } from '@haazir/shell/sdk';
import { RequestList } from '@haazir/shell/staff';
import {
  Banner,
  Button,
  CertificateButton,
  Check,
  checkWith,
  formatLeaveSpan,
  FormDialog,
  LeaveWay,
  plural,
  Row,
  RowList,
  TextField,
  useForm,
  useSelection,
  VisuallyHidden,
} from '@haazir/shell/ui';
import { useState } from 'react';
import { graphql } from '../../../generated';
import type { LeaveRowFragment } from '../../../generated/graphql';
import { LeaveImpact } from './leave-impact';
import { ShortenButton } from './shorten-button';

graphql(`
  fragment LeaveRow on LeaveRequest {
    id
    kind
    startTime
    endTime
    details
    state
    answer
    decidedAt
    decidedByName
    waitsFor
    atMyDesk
    steps {
      desk
      decidedByName
      decidedAt
      answer
    }
    certificates {
      id
      name
    }
    student {
      id
      name
      rollNumber
    }
  }
`);

const DECIDE = graphql(`
  mutation DecideLeave($id: ID!, $approve: Boolean!, $answer: String, $reason: String) {
    result: leaveRequestDecide(id: $id, approve: $approve, answer: $answer, reason: $reason) {
      __typename
    }
  }
`);

const DECIDE_MANY = graphql(`
  mutation DecideLeaves($ids: [ID!]!, $approve: Boolean!, $answer: String) {
    result: leaveRequestsDecide(ids: $ids, approve: $approve, answer: $answer) {
      decidedCount
      refusals {
        id
        message
      }
    }
  }
`);

interface ManyProps {
  ids: string[];
  approve: boolean;
  onDone: (refusals: { id: string; message: string }[]) => void;
  onClose: () => void;
}

function ManyDialog({ ids, approve, onDone, onClose }: ManyProps) {
  const { notify } = useHost();
  const decide = useCommand(DECIDE_MANY);
  const verb = approve ? 'Approve' : 'Reject';
  const form = useForm({
    defaults: { answer: '' },
    check: (values) => checkWith(decisionInput)({ ...values, approve }),
    async submit({ answer }) {
      const { decidedCount, refusals } = await decide({ ids, approve, answer });
      notify({
        type: refusals.length > 0 ? 'info' : 'success',
        message: `${decidedCount} of ${plural(ids.length, 'request')} decided.`,
      });
      onDone(refusals);
      onClose();
    },
    fallback: 'Failed to save the decisions. Please try again.',
  });
  return (
    <FormDialog
      form={form}
      title={`${verb} ${plural(ids.length, 'Request')}`}
      submitLabel={verb}
      onClose={onClose}
    >
      <TextField form={form} name="answer" label="Answer" hint="Optional. Each student sees it." />
    </FormDialog>
  );
}

export function LeaveList({ requests, onChange }: { requests: LeaveRowFragment[]; onChange: () => void }) {
  const can = useCan();
  const decide = useCommand(DECIDE);
  const mayDecide = ({ atMyDesk }: LeaveRowFragment) => atMyDesk || can('overruleLeave');
  const open = requests.filter((leave) => leave.state === 'pending' && mayDecide(leave)).map(({ id }) => id);
  const selection = useSelection(open);
  const [approving, setApproving] = useState<boolean>();
  const [refusals, setRefusals] = useState<{ id: string; message: string }[]>([]);

  const rows = requests.map((leave) => {
    const { id, kind, state, startTime, endTime, student, certificates } = leave;
    const refusal = state === 'pending' && refusals.find((each) => each.id === id);
    return {
      ...leave,
      about: `${OUTCOME_NAMES[kind][1]} · ${formatLeaveSpan(startTime, endTime)}`,
      waitsFor: mayDecide(leave) ? undefined : DESK_NAMES[leave.waitsFor ?? 'admin'],
      saysWhere: true,
      note: (
        <>
          {(leave.steps.length > 0 || !mayDecide(leave)) && <LeaveWay leave={leave} />}
          {refusal && <Banner type="warning">{refusal.message}</Banner>}
          {certificates.map((certificate) => (
            <CertificateButton key={certificate.id} certificate={certificate} />
          ))}
          {state === 'pending' && <LeaveImpact id={id} name={student.name} />}
        </>
      ),
      action:
        state === 'approved'
          ? can('enterLeave') && <ShortenButton leave={leave} />
          : open.length > 1 &&
            open.includes(id) && (
              <Check checked={selection.has(id)} onChange={() => selection.toggle(id)}>
                <VisuallyHidden>Select {student.name}</VisuallyHidden>
              </Check>
            ),
    };
  });

  return (
    <>
      {open.length > 1 && (
        <RowList>
          <li>
            <Check checked={selection.all} onChange={selection.toggleAll}>
              {selection.ids.length > 0 ? `${selection.ids.length} selected` : `Select all ${open.length}`}
            </Check>
            {selection.ids.length > 0 && (
              <Row>
                <Button onClick={() => setApproving(true)}>Approve Selected</Button>
                <Button variant="quietDanger" onClick={() => setApproving(false)}>
                  Reject Selected
                </Button>
              </Row>
            )}
          </li>
        </RowList>
      )}
      <RequestList mayTakeBack requests={rows} decide={(verdict) => decide(verdict).then(onChange)} />
      {approving !== undefined && (
        <ManyDialog
          ids={selection.ids}
          approve={approving}
          onDone={(refused) => {
            setRefusals(refused);
            selection.clear();
            onChange();
          }}
          onClose={() => setApproving(undefined)}
        />
      )}
    </>
  );
}
