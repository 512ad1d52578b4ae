import { joinMessage, joinInput, TEXT_LIMITS } from '@haazir/schema';
import { type Notice, useCommand } from '@haazir/shell/sdk';
import { Card, checkWith, Form, Page, SubmitButton, TextField, useForm } from '@haazir/shell/ui';
import { useNavigate } from 'react-router';
import { graphql } from '../../generated';

const JOIN_CLASS = graphql(`
  mutation JoinClass($joinCode: String!) {
    result: classJoin(joinCode: $joinCode) {
      enrollment {
        id
        status
      }
    }
  }
`);

export function JoinClassPage() {
  const navigate = useNavigate();
  const join = useCommand(JOIN_CLASS);
  const form = useForm({
    defaults: { joinCode: '' },
    check: checkWith(joinInput),
    async submit(values) {
      const { status } = (await join(values)).enrollment;
      const notice: Notice = {
        type: status === 'approved' ? 'success' : 'info',
        message: joinMessage(status),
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
