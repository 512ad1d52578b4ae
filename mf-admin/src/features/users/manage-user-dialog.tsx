import { placementLabel } from '@haazir/schema';
import { useCommand } from '@haazir/shell/sdk';
import {
  Banner,
  Button,
  ButtonLink,
  Card,
  Code,
  ConfirmDialog,
  CopyButton,
  Dialog,
  DialogActions,
  formatDateTime,
  Muted,
  Option,
  Row,
  RowList,
  useAction,
} from '@haazir/shell/ui';
import { useState } from 'react';
import { graphql } from '../../../generated';
import { DEACTIVATE, REACTIVATE } from './bulk-actions';
import { ChangeSectionDialog } from './change-section-dialog';
import { ConfirmButton } from './confirm-button';
import type { UserDialogProps } from './delete-user-dialog';
import { EditUserDialog } from './edit-user-dialog';
import { LeavingDialog } from './leaving-dialog';
import { MergeDialog } from './merge-dialog';
import { WaysIn } from './ways-in';

const ISSUE_LINK = graphql(`
  mutation IssueLink($id: ID!) {
    result: accountLinkIssue(userId: $id) {
      link {
        url
        expiresAt
      }
    }
  }
`);

const RECLAIM = graphql(`
  mutation ReclaimUser($id: ID!, $reason: String) {
    result: userReclaim(id: $id, reason: $reason) {
      link {
        url
        expiresAt
      }
    }
  }
`);

/** Everything that can be done with one account, as far as its status allows. */
export function ManageUserDialog(props: UserDialogProps) {
  const {
    user: { id, name, email, role, status, confirmed },
    onChange,
    onClose,
  } = props;
  const [step, setStep] = useState<'edit' | 'section' | 'leaving' | 'merge' | 'reclaim'>();
  const [link, setLink] = useState<{ url: string; expiresAt: string }>();
  const deactivated = status === 'deactivated';
  const [issueLink, reclaim] = [useCommand(ISSUE_LINK), useCommand(RECLAIM)];
  const toggle = useCommand(deactivated ? REACTIVATE : DEACTIVATE);
  const show = (made: { link: NonNullable<typeof link> }) => {
    setLink(made.link);
    onChange();
  };
  const issue = useAction(() => issueLink({ id }).then(show), 'Failed to make the link. Please try again.');
  const activate = useAction(
    () =>
      toggle({ filter: { ids: [id] } })
        .then(onChange)
        .then(onClose),
    'Failed to change the account. Please try again.',
  );
  const error = issue.error ?? activate.error;

  if (step === 'edit') return <EditUserDialog {...props} />;
  if (step === 'section') return <ChangeSectionDialog {...props} />;
  if (step === 'leaving') return <LeavingDialog {...props} />;
  if (step === 'merge') return <MergeDialog {...props} />;
  if (link) {
    return (
      <Dialog key="link" title={`Link for ${name}`} onClose={onClose}>
        <Banner type="warning">
          Give it to them alone: whoever opens it gets the account. It works once, until{' '}
          {formatDateTime(link.expiresAt)}, and is not shown again.
        </Banner>
        <Code>{link.url}</Code>
        <DialogActions>
          <CopyButton text={link.url} label="Copy" />
          <Button variant="primary" onClick={onClose}>
            Done
          </Button>
        </DialogActions>
      </Dialog>
    );
  }

  if (step === 'reclaim')
    return (
      <ConfirmDialog
        title="Reclaim Account"
        question={`Take ${email} from whoever registered it?`}
        consequence="Its password is cleared and its logins end. You get a link for the address's real owner."
        confirmLabel="Reclaim"
        fallback="Failed to make the link. Please try again."
        onConfirm={(reason) => reclaim({ id, reason }).then(show)}
        onClose={() => setStep(undefined)}
      />
    );
  return (
    <Dialog title={name} wide onClose={onClose}>
      <Muted>{email}</Muted>
      {error && <Banner type="error">{error}</Banner>}
      <Card flush>
        <RowList>
          {confirmed && (
            <Option title="Details" about="Name, address, roll number and section.">
              <Button onClick={() => setStep('edit')}>Edit</Button>
            </Option>
          )}
          {confirmed && role === 'professor' && (
            <Option title="Duties" about="Adviser, head of department, office or exams.">
              <ButtonLink to={id}>Duties</ButtonLink>
            </Option>
          )}
          {confirmed && !deactivated && role === 'student' && (
            <Option
              title={placementLabel(props.user) || 'No section'}
              about="Moves them to the new section's classes too, with their record."
            >
              <Button onClick={() => setStep('section')}>Change Section</Button>
            </Option>
          )}
          {confirmed && !deactivated && (
            <Option
              title={status === 'active' ? 'Forgotten password' : 'No password yet'}
              about="Make a link with which they choose one."
            >
              <Button busy={issue.busy} onClick={() => issue.run()}>
                Make Link
              </Button>
            </Option>
          )}
          <WaysIn id={id} name={name} onChange={onChange} />
          {!confirmed && (
            <>
              <Option
                title="It is really them"
                about="They registered themselves, and you know that they did."
              >
                <ConfirmButton
                  user={props.user}
                  onConfirmed={() => {
                    onChange();
                    onClose();
                  }}
                />
              </Option>
              <Option
                title="It may be someone else"
                about="Clears the password, logs everyone out, and makes a link for the address's real owner."
              >
                <Button onClick={() => setStep('reclaim')}>Reclaim</Button>
              </Option>
            </>
          )}
          {role === 'student' && (
            <Option title="A duplicate" about="Move its classes and marks to their other account.">
              <Button onClick={() => setStep('merge')}>Merge</Button>
            </Option>
          )}
          <Option
            title={deactivated ? 'They are back' : 'They have left'}
            about={
              deactivated
                ? 'Let them log in again.'
                : 'They cannot log in. Their history stays, and this can be undone.'
            }
          >
            <Row>
              {role === 'student' && (
                <Button variant="quiet" onClick={() => setStep('leaving')}>
                  {deactivated && !props.user.leftAt ? 'Set Leaving Day' : 'From an Earlier Day'}
                </Button>
              )}
              <Button busy={activate.busy} onClick={() => activate.run()}>
                {deactivated ? 'Reactivate' : 'Deactivate'}
              </Button>
            </Row>
          </Option>
        </RowList>
      </Card>
      <DialogActions>
        <Button onClick={onClose}>Close</Button>
      </DialogActions>
    </Dialog>
  );
}
