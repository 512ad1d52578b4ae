import { isLoopback } from '@haazir/schema';
import * as oidc from 'openid-client';
import type { Config } from '../config';
import { hashOf } from '../domain/core/secrets';
import { personIn } from './claims';

type Settings = NonNullable<Config['sso']>;

const PATIENCE_SECONDS = 10;

export async function discover({ issuer, clientId, clientSecret }: Settings): Promise<oidc.Configuration> {
  // The library marks this as deprecated, to make it stand out. The settings allow plain HTTP on loopback alone.
  const { allowInsecureRequests }: Record<'allowInsecureRequests', (config: oidc.Configuration) => void> =
    oidc;
  const execute = isLoopback(issuer) ? [allowInsecureRequests] : [];
  const metadata = (
    await oidc.discovery(new URL(issuer), clientId, undefined, undefined, {
      execute,
      timeout: PATIENCE_SECONDS,
    })
  ).serverMetadata();
  // Basic is what the standard registers by default. Google and Entra do not undo its percent-encoding, and take the other.
  const takesPost = !isLoopback(issuer) && /(google|microsoftonline)\.\w+$/.test(new URL(issuer).hostname);
  const takesBasic = metadata.token_endpoint_auth_methods_supported?.includes('client_secret_basic') ?? true;
  const authentication = takesBasic && !takesPost ? oidc.ClientSecretBasic : oidc.ClientSecretPost;
  const provider = new oidc.Configuration(metadata, clientId, undefined, authentication(clientSecret));
  provider.timeout = PATIENCE_SECONDS;
  for (const extend of [...execute, oidc.enableNonRepudiationChecks]) extend(provider);
  return provider;
}

/** All three follow from one secret in the browser's cookie, so no gateway has to remember a sign-in that has begun. */
function checksFrom(secret: string) {
  return {
    state: hashOf(`state ${secret}`),
    nonce: hashOf(`nonce ${secret}`),
    verifier: hashOf(`verifier ${secret}`),
  };
}

export function openProvider(settings: Settings) {
  let known: oidc.Configuration | undefined;
  let asking: Promise<oidc.Configuration> | undefined;
  /** Asked at every start of a sign-in, so that nobody is sent to a provider that is down. A hall shares one request. */
  const reach = () => (asking ??= discover(settings).finally(() => (asking = undefined)));

  return {
    async addressFor(secret: string, callback: string, afresh: boolean): Promise<string> {
      const reached = await reach();
      // The first is kept, with the signing keys that it has fetched.
      known ??= reached;
      const { state, nonce, verifier } = checksFrom(secret);
      return oidc.buildAuthorizationUrl(known, {
        redirect_uri: callback,
        scope: 'openid email profile',
        state,
        nonce,
        code_challenge: await oidc.calculatePKCECodeChallenge(verifier),
        code_challenge_method: 'S256',
        ...(afresh && {
          prompt: new URL(settings.issuer).hostname === 'accounts.google.com' ? 'select_account' : 'login',
        }),
      }).href;
    },

    async personAt(secret: string, returnedTo: URL) {
      const provider = (known ??= await reach());
      const { state, nonce, verifier } = checksFrom(secret);
      const tokens = await oidc.authorizationCodeGrant(provider, returnedTo, {
        expectedState: state,
        expectedNonce: nonce,
        pkceCodeVerifier: verifier,
      });
      const claims = tokens.claims();
      if (!claims) throw new Error('The provider sent no ID token');
      // A provider that follows the standard closely keeps the address out of the ID token.
      const more =
        claims.email === undefined && provider.serverMetadata().userinfo_endpoint
          ? await oidc.fetchUserInfo(provider, tokens.access_token, claims.sub)
          : {};
      return personIn(provider.serverMetadata().issuer, { ...more, ...claims }, settings.domains);
    },
  };
}

export function wasTurnedDown(error: unknown): boolean {
  return error instanceof oidc.AuthorizationResponseError;
}

/** With the provider's own code for a refusal, such as invalid_client. Never its answer, which may hold a token. */
export function describeFailure(error: unknown): string {
  if (!(error instanceof Error)) return 'unknown';
  const code =
    error instanceof oidc.ResponseBodyError || error instanceof oidc.AuthorizationResponseError
      ? error.error
      : undefined;
  return [error.message, code, error.cause instanceof Error && error.cause.message]
    .filter(Boolean)
    .join(': ');
}

/** Sends a made-up code. A provider that knows the client finds fault with the code, and otherwise with the client. */
export async function acceptsClient(provider: oidc.Configuration, callback: string): Promise<boolean> {
  const made = { code: 'none', redirect_uri: callback, code_verifier: hashOf('') };
  return oidc.genericGrantRequest(provider, 'authorization_code', made).then(
    () => true,
    (error: unknown) => error instanceof oidc.ResponseBodyError && error.error === 'invalid_grant',
  );
}
