import { signInRulesInput } from '@haazir/schema';
import { useCommand, useHost } from '@haazir/shell/sdk';
import {
  Card,
  CheckboxField,
  checkWith,
  Form,
  Muted,
  plural,
  Row,
  SubmitButton,
  TextField,
  useForm,
} from '@haazir/shell/ui';
import { graphql } from '../../../generated';
import type { SignInRulesFragment } from '../../../generated/graphql';

graphql(`
  fragment SignInRules on SignInRules {
    id
    ssoName
    ssoRequired
    secondFactorRequired
    staffPasswordLength
    holdsDoubtfulMarks
    outsideDomainsCount
    withoutFactorCount
  }
`);

const SAVE = graphql(`
  mutation SetSignInRules($input: SignInRulesInput!) {
    result: signInRulesSet(input: $input) {
      signInRules {
        ...SignInRules
      }
    }
  }
`);

export function SignInCard({ rules }: { rules: SignInRulesFragment }) {
  const {
    ssoName,
    ssoRequired,
    secondFactorRequired,
    holdsDoubtfulMarks,
    outsideDomainsCount,
    withoutFactorCount,
  } = rules;
  const { notify } = useHost();
  const save = useCommand(SAVE);
  const form = useForm({
    defaults: {
      ssoRequired,
      secondFactorRequired,
      holdsDoubtfulMarks,
      staffPasswordLength: String(rules.staffPasswordLength ?? ''),
    },
    follows: true,
    check: checkWith(signInRulesInput),
    async submit(values) {
      await save({ input: signInRulesInput.parse(values) });
      notify({ type: 'success', message: 'Saved.' });
    },
    fallback: 'Failed to save the rules. Please try again.',
  });
  const outside =
    outsideDomainsCount > 0
      ? ` ${plural(outsideDomainsCount, 'member has', 'members have')} an address elsewhere, and could not get in.`
      : '';
  return (
    <Card title="Signing In">
      <Form form={form}>
        {ssoName ? (
          <CheckboxField
            form={form}
            name="ssoRequired"
            label={`Everyone signs in with ${ssoName}`}
            hint={`Passwords, links and registering stop working.${outside}`}
          />
        ) : (
          <Muted>
            Whoever runs the server can connect Haazir to your college's Google or Microsoft accounts.
          </Muted>
        )}
        <CheckboxField
          form={form}
          name="secondFactorRequired"
          label="Admins and duty holders need a second factor"
          hint={`The office leads each through adding one when they next open it. ${plural(withoutFactorCount, 'has', 'have')} none yet.`}
        />
        <TextField
          form={form}
          name="staffPasswordLength"
          label="Shortest password for staff"
          inputMode="numeric"
          hint="For passwords chosen from now on. Empty for 6."
        />
        <CheckboxField
          form={form}
          name="holdsDoubtfulMarks"
          label="Hold marks from unfamiliar browsers"
          hint="They wait for the professor's tap. Otherwise they count, and are flagged in the roster."
        />
        <Row>
          <SubmitButton form={form} variant="secondary">
            Save Sign-in Rules
          </SubmitButton>
        </Row>
      </Form>
    </Card>
  );
}
