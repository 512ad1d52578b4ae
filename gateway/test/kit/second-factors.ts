import { isoCBOR } from '@simplewebauthn/server/helpers';
import { createHash, generateKeyPairSync, randomBytes, sign } from 'node:crypto';
import { TOTP } from 'otpauth';

/** Adds an authenticator. `next` moves the clock on to a new code, and gives it. */
export async function addAuthenticator(haazir, caller) {
  const { key } = await caller.ask('mutation { authenticatorBegin { key } }');
  const shown = () => new TOTP({ secret: key }).generate({ timestamp: +haazir.clock.now() });
  const { recoveryCodes } = await caller.act('authenticatorAdd', { key, code: shown() }, 'recoveryCodes');
  return { key, recoveryCodes, shown, next: () => haazir.clock.advance(30_000) ?? shown() };
}

const sha256 = (data) => createHash('sha256').update(data).digest();
const text = (bytes) => Buffer.from(bytes).toString('base64url');

/** Adds a passkey that lives in this process, and gives the way to have it answer a challenge. */
export async function addPasskey(haazir, caller) {
  const { privateKey, publicKey } = generateKeyPairSync('ec', { namedCurve: 'P-256' });
  const [id, { publicUrl }] = [randomBytes(16), haazir.config];
  const dataWith = (flags, ...more) =>
    Buffer.concat([sha256(new URL(publicUrl).hostname), Buffer.from([flags, 0, 0, 0, 0]), ...more]);
  const answerOf = (response) =>
    JSON.stringify({ id: text(id), rawId: text(id), type: 'public-key', response });
  async function clientData(type, mutation, origin = publicUrl) {
    const { challenge } = JSON.parse((await caller.ask(`mutation { ${mutation} { options } }`)).options);
    return JSON.stringify({ type, challenge, origin });
  }

  const { x, y } = publicKey.export({ format: 'jwk' });
  const point = (part) => new Uint8Array(Buffer.from(part, 'base64url'));
  const cose = isoCBOR.encode(
    new Map([
      [1, 2],
      [3, -7],
      [-1, 1],
      [-2, point(x)],
      [-3, point(y)],
    ]),
  );
  const authData = new Uint8Array(dataWith(0x45, Buffer.alloc(16), Buffer.from([0, id.length]), id, cose));
  const passkey = answerOf({
    clientDataJSON: text(await clientData('webauthn.create', 'passkeyBegin')),
    attestationObject: text(
      isoCBOR.encode(new Map(Object.entries({ fmt: 'none', attStmt: new Map(), authData }))),
    ),
  });
  await caller.act('passkeyAdd', { passkey });

  return async ({ origin = publicUrl, unlocked = true } = {}) => {
    const [client, data] = [
      await clientData('webauthn.get', 'passkeyRequest', origin),
      dataWith(unlocked ? 5 : 1),
    ];
    const signature = text(sign('sha256', Buffer.concat([data, sha256(client)]), privateKey));
    return answerOf({ clientDataJSON: text(client), authenticatorData: text(data), signature });
  };
}
