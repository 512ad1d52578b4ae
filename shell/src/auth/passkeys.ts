import type {
  PublicKeyCredentialCreationOptionsJSON,
  PublicKeyCredentialRequestOptionsJSON,
} from '@simplewebauthn/browser';
import { graphql } from '../../generated';
import { Refusal, useCommand } from '../../sdk';

const REQUEST = graphql(`
  mutation RequestPasskey {
    result: passkeyRequest {
      options
    }
  }
`);

/** Browsers offer them over HTTPS or on localhost, and never at an address in figures. */
export function canUsePasskeys(): boolean {
  return 'PublicKeyCredential' in window && !/^[\d.]+$|^\[/.test(location.hostname);
}

function declined(error: unknown): never {
  const isHeld = error instanceof Error && error.name === 'InvalidStateError';
  const message = isHeld
    ? 'This device has a passkey for your account already.'
    : 'No passkey was given. Try again, or use another way.';
  throw new Refusal([{ code: 'WRONG_CREDENTIALS', message }]);
}

export async function makePasskey(options: string): Promise<string> {
  const { startRegistration } = await import('@simplewebauthn/browser');
  const optionsJSON = JSON.parse(options) as PublicKeyCredentialCreationOptionsJSON;
  return JSON.stringify(await startRegistration({ optionsJSON }).catch(declined));
}

/** Has the browser answer a new challenge. */
export function usePasskeyAnswer(): () => Promise<string> {
  const request = useCommand(REQUEST);
  return async () => {
    const [{ options }, { startAuthentication }] = await Promise.all([
      request({}),
      import('@simplewebauthn/browser'),
    ]);
    const optionsJSON = JSON.parse(options) as PublicKeyCredentialRequestOptionsJSON;
    return JSON.stringify(await startAuthentication({ optionsJSON }).catch(declined));
  };
}
