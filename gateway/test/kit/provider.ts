import { generateKeyPairSync, sign } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';

const { privateKey } = generateKeyPairSync('rsa', { modulusLength: 2048 });
const encoded = (value) => Buffer.from(JSON.stringify(value)).toString('base64url');

function altered(token, changes, key) {
  const [header, claims] = token.split('.');
  const body = `${header}.${encoded({ ...JSON.parse(Buffer.from(claims, 'base64url')), ...changes })}`;
  return `${body}.${sign('sha256', Buffer.from(body), key).toString('base64url')}`;
}

/**
 * A real OpenID provider on loopback. It signs in whoever `person` is, with no screen. `lies` are put into its ID tokens,
 * which are then signed again, with `key` if that is set.
 */
export async function startProvider(publicUrl) {
  const { default: Provider } = await import('oidc-provider');
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const issuer = `http://127.0.0.1:${server.address().port}`;
  const settings = {
    OIDC_ISSUER: issuer,
    OIDC_CLIENT_ID: 'haazir',
    OIDC_CLIENT_SECRET: 'a sample secret',
    OIDC_DOMAINS: 'example.edu',
    OIDC_NAME: 'Sample ID',
  };
  const stop = () => {
    server.closeAllConnections();
    server.close();
  };
  const control = { settings, stop, person: undefined, lies: undefined, key: undefined, isDown: false };

  const provider = new Provider(issuer, {
    clients: [
      {
        client_id: 'haazir',
        client_secret: settings.OIDC_CLIENT_SECRET,
        redirect_uris: [`${publicUrl}/auth/sso/callback`],
      },
    ],
    jwks: { keys: [privateKey.export({ format: 'jwk' })] },
    cookies: { keys: ['sample'] },
    claims: { email: ['email', 'email_verified'], profile: ['name'] },
    features: { devInteractions: { enabled: false } },
    pkce: { required: () => true },
    ttl: { Interaction: 600, Session: 600, Grant: 600, AccessToken: 600, IdToken: 600 },
    findAccount: (_context, sub) => ({
      accountId: sub,
      claims: () => ({ email_verified: true, ...control.person, sub }),
    }),
  });
  provider.use(async (context, next) => {
    await next();
    if (control.lies && context.body?.id_token)
      context.body.id_token = altered(context.body.id_token, control.lies, control.key ?? privateKey);
  });
  async function signIn(request, response) {
    if (!control.person) return provider.interactionFinished(request, response, { error: 'access_denied' });
    const grant = new provider.Grant({ accountId: control.person.sub, clientId: 'haazir' });
    grant.addOIDCScope('openid email profile');
    return provider.interactionFinished(request, response, {
      login: { accountId: control.person.sub },
      consent: { grantId: await grant.save() },
    });
  }
  const answer = provider.callback();
  server.on('request', (request, response) => {
    if (control.isDown) request.socket.destroy();
    else void (request.url.startsWith('/interaction/') ? signIn : answer)(request, response);
  });
  return control;
}
