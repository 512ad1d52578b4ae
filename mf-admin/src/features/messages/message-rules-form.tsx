import { messageRulesInput } from '@haazir/schema';
import { useCommand, useHost, usePageQuery } from '@haazir/shell/sdk';
import {
  Banner,
  Card,
  CheckboxField,
  checkWith,
  ConfirmDialog,
  Form,
  Loaded,
  Muted,
  Row,
  SubmitButton,
  TextAreaField,
  TextField,
  Titled,
  useForm,
} from '@haazir/shell/ui';
import { useState } from 'react';
import { graphql } from '../../../generated';
import type { MessageRulesFragment, MessageRulesInput } from '../../../generated/graphql';

graphql(`
  fragment MessageRules on MessageRules {
    id
    mailsNotices
    pushesNotices
    leastSessions
    guardianBasis
    sendsStatements
    absenceDays
  }
`);

const PREVIEW = graphql(`
  query MessagePreview($input: MessageRulesInput!) {
    messagePreview(input: $input) {
      dailyMailLimit
      audiences {
        label
        count
        firstNames
      }
    }
  }
`);

const SAVE = graphql(`
  mutation SetMessageRules($input: MessageRulesInput!) {
    result: messageRulesSet(input: $input) {
      messageRules {
        ...MessageRules
      }
    }
  }
`);

const SWITCHES = ['mailsNotices', 'pushesNotices', 'sendsStatements', 'absenceDays'] as const;

function Preview({ input }: { input: MessageRulesInput }) {
  return (
    <Loaded
      query={usePageQuery(PREVIEW, { input }, { fresh: true })}
      failure="Failed to load the preview. Please try again."
    >
      {({ messagePreview: { audiences, dailyMailLimit } }) => (
        <>
          {audiences.map(({ label, count, firstNames }) => (
            <Titled key={label} title={`${label}: ${count.toLocaleString('en-IN')}`}>
              {firstNames.join('; ')}
              {count > firstNames.length && ' and others'}
            </Titled>
          ))}
          {dailyMailLimit && (
            <Muted>This server sends at most {dailyMailLimit} mails a day. The rest wait their turn.</Muted>
          )}
        </>
      )}
    </Loaded>
  );
}

export function MessageRulesForm({
  rules,
  mailAvailable,
}: {
  rules: MessageRulesFragment;
  mailAvailable: boolean;
}) {
  const [store, { notify }] = [useCommand(SAVE), useHost()];
  const [asked, setAsked] = useState<MessageRulesInput>();
  const save = (input: MessageRulesInput) =>
    store({ input }).then(() => notify({ type: 'success', message: 'Saved.' }));
  const form = useForm({
    defaults: {
      mailsNotices: rules.mailsNotices,
      pushesNotices: rules.pushesNotices,
      leastSessions: String(rules.leastSessions),
      guardianBasis: rules.guardianBasis ?? '',
      sendsStatements: rules.sendsStatements,
      absenceDays: String(rules.absenceDays ?? ''),
    },
    check: checkWith(messageRulesInput),
    async submit(values) {
      const input = messageRulesInput.parse(values);
      if (SWITCHES.some((name) => input[name] && !rules[name])) setAsked(input);
      else await save(input);
    },
    fallback: 'Failed to save the rules. Please try again.',
  });
  return (
    <Card title="What Is Sent">
      <Form form={form}>
        {!mailAvailable && (
          <Banner type="info">This server sends no mail yet. Whoever runs it can set that up.</Banner>
        )}
        <CheckboxField
          form={form}
          name="mailsNotices"
          label="Notices by mail"
          hint="Each person chooses which, and their quiet hours."
        />
        <CheckboxField
          form={form}
          name="pushesNotices"
          label="Notices on phones"
          hint="For those who switch them on."
        />
        <TextField
          form={form}
          name="leastSessions"
          label="Least sessions before a warning"
          inputMode="numeric"
          hint="A student is not warned of a subject that has had fewer."
        />
        <CheckboxField
          form={form}
          name="sendsStatements"
          label="Monthly statements to guardians"
          hint="On the 3rd, for the month before."
        />
        <TextField
          form={form}
          name="absenceDays"
          label="Tell guardians after this many days of absence"
          inputMode="numeric"
          hint="Whole days running, with no leave. Empty for never."
        />
        <TextAreaField
          form={form}
          name="guardianBasis"
          label="Basis for writing to guardians"
          hint="Such as the consent on your admission form. Students and guardians are shown it."
        />
        <Row>
          <SubmitButton form={form}>Save</SubmitButton>
        </Row>
      </Form>
      {asked && (
        <ConfirmDialog
          title="Who Would Get It"
          question="These people will hear from Haazir from now on. Nothing from before today is sent."
          confirmLabel="Switch On"
          harmless
          fallback="Failed to save the rules. Please try again."
          onConfirm={() => save(asked)}
          onClose={() => setAsked(undefined)}
        >
          <Preview input={asked} />
        </ConfirmDialog>
      )}
    </Card>
  );
}
