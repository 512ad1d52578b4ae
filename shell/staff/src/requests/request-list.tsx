import { decisionInput } from '@haazir/schema';
import { Check as CheckIcon, Inbox, X } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import {
  Badge,
  Banner,
  Button,
  Check,
  checkWith,
  Decision,
  EmptyState,
  FormDialog,
  Muted,
  RequestBadge,
  Row,
  RowList,
  StudentLink,
  TextField,
  Titled,
  useForm,
  useQuickAction,
  useUrlParam,
} from '../../../ui';
import { wantsReason } from '../../../sdk';
import type { CorrectionRowFragment } from '../../generated/graphql';
import { OverrideField } from '../override-field';

interface Verdict {
  id: string;
  approve: boolean;
  answer?: string;
  reason?: string;
}

interface Asked extends Pick<
  CorrectionRowFragment,
  'id' | 'details' | 'state' | 'answer' | 'decidedAt' | 'decidedByName'
> {
  /** With an id, their name leads to their page. */
  student: { id?: string; name: string; rollNumber: string | null };
  /** What is asked for. */
  about: string;
  /** More to weigh. */
  note?: ReactNode;
  /** It is upheld, where others are approved. */
  isObjection?: boolean;
  dayIsLocked?: boolean;
  viewerCanOverrideLock?: boolean;
  /** It is not the viewer's to decide. */
  readOnly?: boolean;
  /** Whose decision it waits for, when that is not the viewer's. */
  waitsFor?: string;
  /** Its note says that already. */
  saysWhere?: boolean;
  /** Something else that can be done with it. */
  action?: ReactNode;
}

const FAILED = 'Failed to save the decision. Please try again.';

interface Props {
  decide: (verdict: Verdict) => Promise<unknown>;
  mayTakeBack?: boolean;
}

function VerdictDialog({
  asked,
  approve,
  locked,
  decide,
  onClose,
}: Props & { asked: Asked; approve: boolean; locked?: string; onClose: () => void }) {
  const verb = approve ? 'Approve' : 'Reject';
  const form = useForm({
    defaults: { answer: '', reason: '' },
    check: (values) => checkWith(decisionInput)({ ...values, approve }),
    submit: (values) => decide({ id: asked.id, approve, ...values }).then(onClose),
    fallback: FAILED,
  });
  return (
    <FormDialog
      form={form}
      title={`${verb} ${asked.student.name}'s Request`}
      submitLabel={verb}
      onClose={onClose}
    >
      <Muted>{asked.about}</Muted>
      {locked && <Banner type="warning">{locked}</Banner>}
      <TextField form={form} name="answer" label="Answer" hint="Optional. They see it." />
      {(approve || asked.state === 'approved') && (
        <OverrideField form={form} name="reason" shown={locked !== undefined} />
      )}
    </FormDialog>
  );
}

function Item({ asked, decide, mayTakeBack }: Props & { asked: Asked }) {
  const { id, student, state } = asked;
  const mayDecide = !asked.readOnly && !asked.waitsFor;
  const verb = asked.isObjection ? 'Uphold' : 'Approve';
  const needsAdmin = asked.dayIsLocked && !asked.viewerCanOverrideLock;

  const [dialog, setDialog] = useState<{ approve: boolean; locked?: string }>();
  const approve = useQuickAction(
    () =>
      decide({ id, approve: true }).catch((error: unknown) => {
        if (!wantsReason(error)) throw error;
        setDialog({ approve: true, locked: error.message });
      }),
    FAILED,
  );

  return (
    <li>
      <Titled
        title={
          <>
            {student.id ? <StudentLink student={{ ...student, id: student.id }} /> : student.name}
            {student.rollNumber && ` · ${student.rollNumber}`}
          </>
        }
      >
        <div>{asked.about}</div>
        {asked.details && <div>“{asked.details}”</div>}
        {asked.note && <div>{asked.note}</div>}
        <Decision request={asked} />
      </Titled>
      <Row>
        {state !== 'pending' && <RequestBadge state={state} isObjection={asked.isObjection} />}
        {state === 'pending' && asked.dayIsLocked && (
          <Badge tone="caution">{needsAdmin ? 'Locked: an admin can approve' : 'Locked day'}</Badge>
        )}
        {state === 'pending' && asked.readOnly && <Badge>Not one of your days</Badge>}
        {state === 'pending' && asked.waitsFor && !asked.saysWhere && (
          <Badge tone="caution">Waiting for {asked.waitsFor}</Badge>
        )}
        {asked.action}
        {state !== 'approved' && !needsAdmin && mayDecide && (
          <Button
            icon={CheckIcon}
            busy={approve.busy}
            aria-label={`${verb} ${student.name}`}
            onClick={() => approve.run()}
          >
            {verb}
          </Button>
        )}
        {mayDecide && (state === 'pending' || (state === 'approved' && mayTakeBack)) && (
          <Button
            variant="quietDanger"
            icon={X}
            aria-label={`Reject ${student.name}`}
            onClick={() => setDialog({ approve: false })}
          >
            Reject
          </Button>
        )}
      </Row>
      {dialog && (
        <VerdictDialog asked={asked} {...dialog} decide={decide} onClose={() => setDialog(undefined)} />
      )}
    </li>
  );
}

/** Students' requests, each a tap from approval. */
export function RequestList({ requests, ...props }: Props & { requests: Asked[] }) {
  if (requests.length === 0)
    return (
      <EmptyState icon={Inbox} title="No requests">
        Students' requests appear here.
      </EmptyState>
    );
  return (
    <RowList>
      {requests.map((asked) => (
        <Item key={asked.id} asked={asked} {...props} />
      ))}
    </RowList>
  );
}

/** The state that the address asks for, and the control that changes it. */
export function useRequestFilter() {
  const [shown, setShown] = useUrlParam('show');
  return {
    state: shown === 'all' ? undefined : ('pending' as const),
    control: (
      <Check checked={shown === 'all'} onChange={() => setShown(shown ? '' : 'all')}>
        Show decided ones too
      </Check>
    ),
  };
}
