import { noticeChoicesInput, NOTICES } from '@haazir/schema';
import { useState } from 'react';
import { graphql } from '../../../generated';
import type { NoticeChoicesFragment } from '../../../generated/graphql';
import { useCommand, usePageQuery } from '../../../sdk';
import {
  Banner,
  Card,
  Check,
  checkWith,
  Columns,
  FieldPairs,
  Form,
  Loaded,
  Muted,
  Row,
  SubmitButton,
  TextField,
  useForm,
  VisuallyHidden,
} from '../../../ui';
import { useNotify } from '../../notifications/notifications';
import styles from './notice-choices.module.css';
import { PushCard } from './push-card';

graphql(`
  fragment NoticeChoices on NoticeChoices {
    id
    quietFrom
    quietUntil
    mailAvailable
    pushAvailable
    pushesHere
    kinds {
      kind
      mail
      push
    }
  }
`);

const CHOICES = graphql(`
  query OwnNoticeChoices {
    inbox {
      ...Inbox
    }
    pushKey
    noticeChoices {
      ...NoticeChoices
    }
  }
`);

const SAVE = graphql(`
  mutation SetNoticeChoices($input: NoticeChoicesInput!) {
    result: noticeChoicesSet(input: $input) {
      noticeChoices {
        ...NoticeChoices
      }
    }
  }
`);

function ChoicesForm({ choices }: { choices: NoticeChoicesFragment }) {
  const [save, notify] = [useCommand(SAVE), useNotify()];
  const [kinds, setKinds] = useState(choices.kinds.map(({ kind, mail, push }) => ({ kind, mail, push })));
  const form = useForm({
    defaults: { quietFrom: choices.quietFrom, quietUntil: choices.quietUntil },
    check: (values) => checkWith(noticeChoicesInput)({ ...values, kinds }),
    submit: (values) =>
      save({ input: { ...values, kinds } }).then(() => notify({ type: 'success', message: 'Saved.' })),
    fallback: 'Failed to save your choices. Please try again.',
  });
  const channels = (
    [
      ['mail', 'Mail', choices.mailAvailable],
      ['push', 'Phone', choices.pushAvailable],
    ] as const
  ).filter(([, , isAvailable]) => isAvailable);
  return (
    <Card title="Also Tell Me By">
      <Form form={form}>
        <ul className={styles.kinds}>
          {kinds.map((own) => (
            <li key={own.kind}>
              <span>{NOTICES[own.kind].label}</span>
              {channels.map(([channel, label]) => (
                <Check
                  key={channel}
                  checked={own[channel]}
                  onChange={() =>
                    setKinds(
                      kinds.map((each) => (each === own ? { ...own, [channel]: !own[channel] } : each)),
                    )
                  }
                >
                  <VisuallyHidden>{NOTICES[own.kind].label}: </VisuallyHidden>
                  {label}
                </Check>
              ))}
            </li>
          ))}
        </ul>
        <FieldPairs>
          <TextField form={form} name="quietFrom" label="Quiet from" type="time" />
          <TextField form={form} name="quietUntil" label="Quiet until" type="time" />
        </FieldPairs>
        <Muted>
          What comes in between waits until then. Give the same time twice to have no quiet hours.
        </Muted>
        <Row>
          <SubmitButton form={form}>Save Choices</SubmitButton>
        </Row>
      </Form>
    </Card>
  );
}

export function NoticeChoices() {
  const query = usePageQuery(CHOICES, {}, { fresh: true });
  return (
    <Loaded query={query} failure="Failed to load your choices. Please try again.">
      {({ noticeChoices, pushKey }) =>
        noticeChoices.mailAvailable || noticeChoices.pushAvailable ? (
          <Columns>
            <ChoicesForm choices={noticeChoices} />
            {noticeChoices.pushAvailable && <PushCard pushKey={pushKey} isOn={noticeChoices.pushesHere} />}
          </Columns>
        ) : (
          <Banner type="info">
            Your college has not switched on mail or phone notices for you. Everything still comes to your
            inbox.
          </Banner>
        )
      }
    </Loaded>
  );
}
