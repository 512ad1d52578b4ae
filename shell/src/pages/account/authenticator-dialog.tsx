import { authenticatorInput } from '@haazir/schema';
import { checkWith, Code, FormDialog, Muted, Row, TextField, useForm } from '../../../ui';

export interface NewAuthenticator {
  key: string;
  uri: string;
  qrImage: string;
}

interface Props {
  offer: NewAuthenticator;
  add: (given: { key: string; code: string }) => Promise<unknown>;
  onClose: () => void;
}

export function AuthenticatorDialog({ offer: { key, uri, qrImage }, add, onClose }: Props) {
  const form = useForm({
    defaults: { key, code: '' },
    check: checkWith(authenticatorInput),
    submit: add,
    fallback: 'Failed to add the app. Please try again.',
  });
  return (
    <FormDialog form={form} title="Add an Authenticator App" submitLabel="Add" onClose={onClose}>
      <Muted>
        Scan this in an app such as Google Authenticator or Microsoft Authenticator. If the app is on this
        phone, <a href={uri}>open it there</a>, or type the key.
      </Muted>
      <Row justify="center">
        <img src={qrImage} alt="QR of the key" width={200} height={200} />
      </Row>
      <Code>{key.replace(/(.{4})(?=.)/g, '$1 ')}</Code>
      <TextField
        form={form}
        name="code"
        label="Code"
        inputMode="numeric"
        autoComplete="one-time-code"
        hint="The six digits that the app now shows."
      />
    </FormDialog>
  );
}
