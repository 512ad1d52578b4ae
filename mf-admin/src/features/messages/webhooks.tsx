import { WEBHOOK_EVENTS, webhookInput } from '@haazir/schema';
import { useCommand } from '@haazir/shell/sdk';
import {
  Badge,
  Button,
  Card,
  CheckList,
  checkWith,
  ConfirmDialog,
  EmptyState,
  FormDialog,
  Option,
  Row,
  RowList,
  SecretDialog,
  TextField,
  useForm,
  useQuickAction,
  useSelection,
} from '@haazir/shell/ui';
import { Plus, Webhook } from 'lucide-react';
import { useState } from 'react';
import { graphql } from '../../../generated';
import type { WebhookRowFragment } from '../../../generated/graphql';

graphql(`
  fragment WebhookRow on Webhook {
    id
    url
    events
    disabledAt
  }
`);

const CREATE = graphql(`
  mutation CreateWebhook($input: WebhookInput!) {
    result: webhookCreate(input: $input) {
      secret
    }
  }
`);

const UPDATE = graphql(`
  mutation UpdateWebhook($id: ID!, $input: WebhookInput!) {
    result: webhookUpdate(id: $id, input: $input) {
      webhook {
        ...WebhookRow
      }
    }
  }
`);

const TEST = graphql(`
  mutation TestWebhook($id: ID!) {
    result: webhookTest(id: $id) {
      __typename
    }
  }
`);

const RENEW = graphql(`
  mutation RenewWebhookSecret($id: ID!) {
    result: webhookRenewSecret(id: $id) {
      secret
    }
  }
`);

const DELETE = graphql(`
  mutation DeleteWebhook($id: ID!) {
    result: webhookDelete(id: $id) {
      __typename
    }
  }
`);

interface DialogProps {
  webhook?: WebhookRowFragment;
  save: (input: { url: string; events: string[] }) => Promise<unknown>;
  onClose: () => void;
}

function WebhookDialog({ webhook, save, onClose }: DialogProps) {
  const events = useSelection(Object.keys(WEBHOOK_EVENTS), webhook?.events ?? ['session.ended']);
  const form = useForm({
    defaults: { url: webhook?.url ?? '' },
    check: checkWith(webhookInput.pick({ url: true })),
    submit: ({ url }) => save({ url, events: events.ids }).then(onClose),
    fallback: 'Failed to save the webhook. Please try again.',
  });
  return (
    <FormDialog
      form={form}
      title={webhook ? 'Edit Webhook' : 'Add Webhook'}
      submitLabel="Save Webhook"
      onClose={onClose}
    >
      <TextField
        form={form}
        name="url"
        label="Address"
        type="url"
        hint="It will be sent students' names and attendance."
      />
      <CheckList legend="Send when" options={WEBHOOK_EVENTS} selection={events} />
    </FormDialog>
  );
}

export function Webhooks({ webhooks, onChange }: { webhooks: WebhookRowFragment[]; onChange: () => void }) {
  const [create, update, test, renew, remove] = [
    useCommand(CREATE),
    useCommand(UPDATE),
    useCommand(TEST),
    useCommand(RENEW),
    useCommand(DELETE),
  ];
  const [open, setOpen] = useState<['add'] | ['edit' | 'renew' | 'delete', WebhookRowFragment]>();
  const [secret, setSecret] = useState<string>();
  const trial = useQuickAction(
    (id: string) => test({ id }).then(onChange),
    'Failed to send a test. Please try again.',
  );
  const onClose = () => setOpen(undefined);
  function show(made: { secret: string }) {
    setSecret(made.secret);
    onChange();
  }
  const add = (
    <Button variant="primary" icon={Plus} onClick={() => setOpen(['add'])}>
      Add Webhook
    </Button>
  );
  return (
    <Card title="Webhooks" actions={add} flush>
      {webhooks.length === 0 && (
        <EmptyState icon={Webhook} title="No webhooks">
          Whoever looks after your other system can give you its address.
        </EmptyState>
      )}
      <RowList>
        {webhooks.map((webhook) => (
          <Option
            key={webhook.id}
            title={webhook.url}
            about={
              <>
                {webhook.events.join(', ')}{' '}
                {webhook.disabledAt && <Badge tone="poor">Off: it answered Gone. Save it to try again</Badge>}
              </>
            }
          >
            <Row>
              <Button onClick={() => trial.run(webhook.id)}>Test</Button>
              <Button variant="quiet" onClick={() => setOpen(['edit', webhook])}>
                Edit
              </Button>
              <Button variant="quiet" onClick={() => setOpen(['renew', webhook])}>
                New Secret
              </Button>
              <Button variant="quiet" onClick={() => setOpen(['delete', webhook])}>
                Delete
              </Button>
            </Row>
          </Option>
        ))}
      </RowList>
      {open?.[0] === 'add' && (
        <WebhookDialog save={(input) => create({ input }).then(show)} onClose={onClose} />
      )}
      {open?.[0] === 'edit' && (
        <WebhookDialog
          webhook={open[1]}
          save={(input) => update({ id: open[1].id, input })}
          onClose={onClose}
        />
      )}
      {open?.[0] === 'renew' && (
        <ConfirmDialog
          title="New Secret"
          question="Make a new secret? The old one goes on working for a day, so that you can change the receiver over."
          confirmLabel="Make It"
          harmless
          fallback="Failed to change the secret. Please try again."
          onConfirm={() => renew({ id: open[1].id }).then(show)}
          onClose={onClose}
        />
      )}
      {open?.[0] === 'delete' && (
        <ConfirmDialog
          title="Delete Webhook"
          question="Delete this webhook? Whatever it has not been sent yet is dropped."
          confirmLabel="Delete"
          fallback="Failed to delete the webhook. Please try again."
          onConfirm={() => remove({ id: open[1].id }).then(onChange)}
          onClose={onClose}
        />
      )}
      {secret && !open && (
        <SecretDialog title="The Signing Secret" secret={secret} onClose={() => setSecret(undefined)} />
      )}
    </Card>
  );
}
