import { apiTokenInput, formatDate } from '@haazir/schema';
import { KeyRound, Plus } from 'lucide-react';
import { useState } from 'react';
import { graphql } from '../../../generated';
import { useCommand, usePageQuery } from '../../../sdk';
import {
  Badge,
  Button,
  Card,
  CheckboxField,
  checkWith,
  EmptyState,
  FormDialog,
  Loaded,
  Muted,
  Row,
  RowList,
  SecretDialog,
  TextField,
  Titled,
  useForm,
} from '../../../ui';
import { useConfig } from '../../config/config-context';
import { RevokeTokenButton } from './revoke-token-button';
import { useVerified } from './use-verified';

const API_TOKENS = graphql(`
  query ApiTokens {
    apiTokens {
      id
      name
      readOnly
      createdAt
      lastUsedAt
    }
  }
`);

const CREATE = graphql(`
  mutation CreateApiToken($input: ApiTokenInput!) {
    result: apiTokenCreate(input: $input) {
      secret
    }
  }
`);

const REVOKE = graphql(`
  mutation RevokeApiToken($id: ID!) {
    result: apiTokenRevoke(id: $id) {
      __typename
    }
  }
`);

function NewTokenDialog({ onCreated, onClose }: { onCreated: () => void; onClose: () => void }) {
  const [secret, setSecret] = useState<string>();
  const create = useCommand(CREATE);
  const [verified, verifying] = useVerified();
  const form = useForm({
    defaults: { name: '', readOnly: true },
    check: checkWith(apiTokenInput),
    async submit(input) {
      setSecret((await verified(() => create({ input }))).secret);
      onCreated();
    },
    fallback: 'Failed to create the token. Please try again.',
  });

  if (secret) return <SecretDialog title="Your New API Token" secret={secret} onClose={onClose} />;
  return (
    <>
      <FormDialog form={form} title="New API Token" submitLabel="Create Token" onClose={onClose}>
        <TextField
          form={form}
          name="name"
          label="Token Name"
          hint="Say what will use it, so that you know which to revoke."
        />
        <CheckboxField
          form={form}
          name="readOnly"
          label="Read-only"
          hint="It changes nothing, and gets no pass codes or QRs."
        />
      </FormDialog>
      {verifying}
    </>
  );
}

export function ApiTokens({ zone }: { zone?: string }) {
  const { gateway } = useConfig();
  const query = usePageQuery(API_TOKENS, {});
  const revoke = useCommand(REVOKE);
  const [creating, setCreating] = useState(false);

  const add = (
    <Button variant="primary" icon={Plus} onClick={() => setCreating(true)}>
      New Token
    </Button>
  );
  const footer = (
    <Muted>
      Try the API in the <a href={`${gateway}/explorer`}>GraphQL explorer</a>, or read its{' '}
      <a href={`${gateway}/openapi.json`}>OpenAPI document</a>.
    </Muted>
  );
  return (
    <Card title="API Tokens" actions={add} footer={footer} flush>
      <Loaded query={query} failure="Failed to load your tokens. Please try again.">
        {({ apiTokens }) =>
          apiTokens.length === 0 ? (
            <EmptyState icon={KeyRound} title="No API tokens">
              A token lets a program of yours read or change what you can.
            </EmptyState>
          ) : (
            <RowList>
              {apiTokens.map((token) => (
                <li key={token.id}>
                  <Titled title={token.name}>
                    Created {formatDate(token.createdAt, zone)} · last used{' '}
                    {formatDate(token.lastUsedAt, zone)}
                  </Titled>
                  <Row>
                    <Badge>{token.readOnly ? 'Read-only' : 'Read and write'}</Badge>
                    <RevokeTokenButton
                      name={token.name}
                      onRevoke={() => revoke({ id: token.id }).then(query.reload)}
                    />
                  </Row>
                </li>
              ))}
            </RowList>
          )
        }
      </Loaded>
      {creating && <NewTokenDialog onCreated={query.reload} onClose={() => setCreating(false)} />}
    </Card>
  );
}
