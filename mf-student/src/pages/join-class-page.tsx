import { joinMessage, joinInput, TEXT_LIMITS } from '@haazir/schema';
import { type Notice, readWaitingScan, Refusal, useCommand, useHost } from '@haazir/shell/sdk';
import { Card, checkWith, Form, Page, SubmitButton, TextField, useForm } from '@haazir/shell/ui';
import { useNavigate } from 'react-router';
import { graphql } from '../../generated';
import { useClaim } from '../features/check-in/use-claim';

const JOIN_CLASS = graphql(`
  mutation JoinClass($joinCode: String!) {
    result: classJoin(joinCode: $joinCode) {
      enrollment {
        id
        status
        class {
          id
        }
      }
    }
  }
`);

export function JoinClassPage() {
  const navigate = useNavigate();
  const join = useCommand(JOIN_CLASS);
  const redeem = useClaim();
  const { user } = useHost();

  /** What becomes of the student's own scan, if one was waiting for this class. The dashboard tells of any other. */
  async function spendScan(classId: string): Promise<string> {
    const waiting = readWaitingScan(user.id);
    if (!waiting?.owner || waiting.expired || waiting.classId !== classId) return '';
    return redeem(waiting.secret).then(
      () => ' Your scan has counted: you are marked present.',
      (error: unknown) => ` ${error instanceof Refusal ? error.message : 'Your scan is still waiting.'}`,
    );
  }

  const form = useForm({
    defaults: { joinCode: '' },
    check: checkWith(joinInput),
    async submit(values) {
      const { status, class: joined } = (await join(values)).enrollment;
      const notice: Notice = {
        type: status === 'approved' ? 'success' : 'info',
        message: joinMessage(status) + (await spendScan(joined.id)),
      };
      await navigate('/student', { state: notice });
    },
    fallback: 'Failed to join class. Please try again.',
  });

  return (
    <Page title="Join Class" back={{ to: '/student', label: 'My classes' }} narrow>
      <Card>
        <Form form={form}>
          <TextField
            form={form}
            name="joinCode"
            label="Join Code"
            code
            maxLength={TEXT_LIMITS.joinCode}
            autoCapitalize="characters"
            spellCheck={false}
            hint="Your professor has it: 8 letters and digits."
          />
          <SubmitButton form={form} wide>
            Join Class
          </SubmitButton>
        </Form>
      </Card>
    </Page>
  );
}
