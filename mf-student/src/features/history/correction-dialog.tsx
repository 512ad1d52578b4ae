import { correctionInput } from '@haazir/schema';
import { useCommand, useHost } from '@haazir/shell/sdk';
import { checkWith, formatDateTime, FormDialog, Muted, TextAreaField, useForm } from '@haazir/shell/ui';
import { graphql } from '../../../generated';

const ASK = graphql(`
  mutation AskCorrection($sessionId: ID!, $details: String!) {
    result: correctionRequestCreate(sessionId: $sessionId, details: $details) {
      correctionRequest {
        id
        session {
          id
          myCorrectionRequest {
            id
            state
          }
        }
      }
    }
  }
`);

export function CorrectionDialog({
  session,
  onClose,
}: {
  session: { id: string; startTime: string; class: { timeZone: string } };
  onClose: () => void;
}) {
  const { notify } = useHost();
  const ask = useCommand(ASK);
  const form = useForm({
    defaults: { details: '' },
    check: checkWith(correctionInput),
    async submit({ details }) {
      await ask({ sessionId: session.id, details });
      notify({ type: 'success', message: 'Sent to your professor. Follow it under Requests.' });
      onClose();
    },
    fallback: 'Failed to send the request. Please try again.',
  });
  return (
    <FormDialog form={form} title="I Was There" submitLabel="Send Request" onClose={onClose}>
      <Muted>
        Your professor decides whether to mark you present on{' '}
        {formatDateTime(session.startTime, session.class.timeZone)}.
      </Muted>
      <TextAreaField form={form} name="details" label="Reason" hint="Why you were not marked." />
    </FormDialog>
  );
}
