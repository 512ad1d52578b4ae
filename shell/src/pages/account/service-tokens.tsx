import { formatDate, SERVICE_SCOPES, serviceTokenInput } from '@haazir/schema';
import { Plus } from 'lucide-react';
import { useState } from 'react';
import { graphql } from '../../../generated';
import { useCommand, usePageQuery } from '../../../sdk';
import {
  Button,
  Card,
  CheckList,
  checkWith,
  FormDialog,
  Loaded,
  Muted,
  Option,
  RowList,
  SecretDialog,
  TextField,
  useForm,
  useSelection,
} from '../../../ui';
import { RevokeTokenButton } from './revoke-token-button';
import { useVerified } from './use-verified';

const TOKENS = graphql(`
  query ServiceTokens {
    serverTime
    serviceTokens {
      id
      name
      scopes
      expiresAt
      lastUsedAt
    }
  }
`);

const CREATE = graphql(`
  mutation CreateServiceToken($input: ServiceTokenInput!) {
    result: serviceTokenCreate(input: $input) {
      secret
    }
  }
`);

const REVOKE = graphql(`
  mutation RevokeServiceToken($id: ID!) {
    result: serviceTokenRevoke(id: $id) {
      __typename
    }
  }
`);

function NewTokenDialog({ onCreated, onClose }: { onCreated: () => void; onClose: () => void }) {
  const [secret, setSecret] = useState<string>();
  const create = useCommand(CREATE);
  const [verified, verifying] = useVerified();
  const scopes = useSelection(Object.keys(SERVICE_SCOPES), ['changes:read']);
  const form = useForm({
    defaults: { name: '', days: '365' },
    // The server's word on the scopes shows above the form.
    check: checkWith(serviceTokenInput.omit({ scopes: true })),
    async submit({ name, days }) {
      setSecret(
        (await verified(() => create({ input: { name, days: Number(days), scopes: scopes.ids } }))).secret,
      );
      onCreated();
    },
    fallback: 'Failed to create the token. Please try again.',
  });
  if (secret) return <SecretDialog title="The New Service Token" secret={secret} onClose={onClose} />;
  return (
    <>
      <FormDialog form={form} title="New Service Token" submitLabel="Create Token" onClose={onClose}>
        <TextField form={form} name="name" label="Token Name" hint="The audit trail names it so." />
        <CheckList legend="It may" options={SERVICE_SCOPES} selection={scopes} />
        <TextField form={form} name="days" label="Days until it expires" inputMode="numeric" />
      </FormDialog>
      {verifying}
    </>
  );
}

export function ServiceTokens({ zone }: { zone?: string }) {
  const query = usePageQuery(TOKENS, {});
  const revoke = useCommand(REVOKE);
  const [creating, setCreating] = useState(false);
  const add = (
    <Button icon={Plus} onClick={() => setCreating(true)}>
      New Service Token
    </Button>
  );
  const footer = (
    <Muted>These are the college's. Every admin sees them, and they go on working when you leave.</Muted>
  );
  return (
    <Card title="Service Tokens" actions={add} footer={footer} flush>
      <Loaded query={query} failure="Failed to load the college's tokens. Please try again.">
        {({ serviceTokens, serverTime }) => (
          <RowList>
            {serviceTokens.map(({ id, name, scopes, expiresAt, lastUsedAt }) => (
              <Option
                key={id}
                title={name}
                about={[
                  scopes.join(', '),
                  `${expiresAt > serverTime ? 'expires' : 'expired'} ${formatDate(expiresAt, zone)}`,
                  lastUsedAt ? `last used ${formatDate(lastUsedAt, zone)}` : 'never used',
                ].join(' · ')}
              >
                <RevokeTokenButton name={name} onRevoke={() => revoke({ id }).then(query.reload)} />
              </Option>
            ))}
          </RowList>
        )}
      </Loaded>
      {creating && <NewTokenDialog onCreated={query.reload} onClose={() => setCreating(false)} />}
    </Card>
  );
}
