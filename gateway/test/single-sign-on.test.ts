import { generateKeyPairSync } from 'node:crypto';
import { readConfig } from '../src/config';
import { anonymousContext } from '../src/domain/core/context';
import { resetPassword } from '../src/domain/people/operator';
import { makeCollege } from './kit/college';
import { browserOf } from './kit/cookie-jar';
import { DAY, PASSWORD, refused, shared, start, unique } from './kit/gateway';
import { linkFor } from './kit/links';
import { startProvider } from './kit/provider';
import { addAuthenticator } from './kit/second-factors';

const options = { settings: {} };
let provider;
beforeAll(async () => {
  // It warns of Node 20, and of keeping its sessions in memory.
  jest.spyOn(console, 'warn').mockImplementation(() => undefined);
  provider = await startProvider('https://attend.example.edu');
  options.settings = provider.settings;
});
afterAll(() => provider.stop());
const haazir = shared(options);
afterEach(() => Object.assign(provider, { lies: undefined, key: undefined, isDown: false }));

const outcomeOf = (address) => new URL(address).searchParams.get('sso');

async function signIn(person, { at = haazir, browser = browserOf(at) } = {}) {
  provider.person = person && { sub: person.email, ...person };
  const outcome = outcomeOf(await browser.follow('/auth/sso', '/login'));
  return outcome === 'done' ? browser.call('finish') : outcome;
}

async function imported(admin) {
  const email = `${unique('asha')}@example.edu`;
  await admin.post('/admin/users/import', Buffer.from(`Name,Email\nAsha Rao,${email}`));
  return (await admin.ask(`{ users(filter: {search: "${email}"}) { nodes { id email } } }`)).nodes[0];
}
const logIn = (email, password = PASSWORD) => haazir.nobody.post('/auth/login', { email, password });

test('an imported person signs in with no invitation, is then active, and from then on is known by subject alone', async () => {
  const admin = await haazir.newAdmin();
  const { id, email } = await imported(admin);
  const secret = await linkFor(admin, { id });
  const browser = browserOf(haazir);
  const { token } = await signIn({ sub: 'first', email: email.toUpperCase() }, { browser });
  expect(await haazir.as(token).ask('{ viewer { id } }')).toEqual({ id });
  expect((await admin.ask('{ users { nodes { status } } }')).nodes).toEqual([{ status: 'active' }]);
  expect(await haazir.nobody.refusalOf('accountLinkRedeem', { secret, password: PASSWORD })).toBe(
    'NOT_FOUND',
  );
  expect([...browser.visited, ...haazir.logs].join()).not.toContain(token);
  expect(haazir.logs.join()).not.toMatch(/code=|eyJ/);
  expect((await browser.call('finish')).code).toBe('SSO_REFUSED');

  expect((await signIn({ sub: 'first', email: 'renamed@example.org', email_verified: false })).user.id).toBe(
    id,
  );
  expect((await signIn({ sub: 'second', email })).error).toMatch(/already tied to another Sample ID account/);
  await admin.act('userUntieSso', { id });
  expect((await haazir.as(token).get('/student/classes')).status).toBe(401);
  expect((await signIn({ sub: 'second', email })).user.id).toBe(id);
  await admin.act('usersDeactivate', { filter: { ids: [id] } });
  expect((await signIn({ sub: 'second', email })).code).toBe('ACCOUNT_DEACTIVATED');
});

test('an unverified address, another domain and an unknown person get no account, and are told what to do', async () => {
  const { email } = await imported(await haazir.newAdmin());
  const outsider = await haazir.register('student', { email: 'someone@notexample.edu' });
  expect((await signIn({ email, email_verified: false })).error).toMatch(/has not verified/);
  expect((await signIn({ email: outsider.email })).error).toMatch(/ends in example.edu/);
  expect((await signIn({ email: 'new@example.edu' })).error).toBe(
    "There is no account here for new@example.edu. Ask your college's office to add you, with this address.",
  );
  expect(await signIn(undefined)).toBe('cancelled');
});

test('the operator can have unknown people become unconfirmed students of one college', async () => {
  const at = await start({ settings: { ...provider.settings, OIDC_NEW_STUDENTS_COLLEGE: 'open  college' } });
  await at.register('college_admin', { collegeName: 'Open College' });
  expect((await signIn({ email: 'new@example.edu', name: 'Nila Das' }, { at })).user).toMatchObject({
    name: 'Nila Das',
    role: 'student',
    confirmed: false,
    college: { name: 'Open College' },
  });
});

test.each([
  ['audience', { aud: 'another' }],
  ['issuer', { iss: 'http://127.0.0.1:1' }],
  ['nonce', { nonce: 'another' }],
  ['expiry', { exp: 1 }],
  ['signature', {}, generateKeyPairSync('rsa', { modulusLength: 2048 }).privateKey],
])('a wrong %s is refused', async (_name, lies, key = undefined) => {
  const person = await imported(await haazir.newAdmin());
  Object.assign(provider, { lies, key });
  expect(await signIn(person)).toBe('failed');
  Object.assign(provider, { lies: {}, key: undefined });
  expect((await signIn(person)).user.id).toBe(person.id);
});

test('a wrong state, another browser, a replayed code and a provider that is down each lead back to the login page', async () => {
  const { email } = await imported(await haazir.newAdmin());
  provider.person = { sub: email, email };
  const browser = browserOf(haazir);
  const callback = await browser.follow('/auth/sso', '/callback');
  const begun = [...browser.cookies];
  async function arrive(address, cookies = begun) {
    const visitor = browserOf(haazir);
    for (const [name, value] of cookies) visitor.cookies.set(name, value);
    return [outcomeOf(await visitor.follow(address, '/login')), (await visitor.call('finish')).status];
  }
  expect(await arrive(callback.replace('state=', 'state=0'))).toEqual(['failed', 403]);
  expect(await arrive(callback, [])).toEqual(['failed', 403]);
  provider.isDown = true;
  expect(await arrive(callback)).toEqual(['failed', 403]);
  expect(await signIn({ email })).toBe('unavailable');
  provider.isDown = false;
  expect(await arrive(callback)).toEqual(['done', 200]);
  expect(await arrive(callback)).toEqual(['failed', 403]);
});

test.each(['unconfirmed', 'confirmed', 'a founder'])(
  'whoever registered the address, %s, loses the account when its owner signs in',
  async (kind) => {
    const admin = await haazir.newAdmin();
    const { id: collegeId } = await admin.ask('{ collegeDetails { id } }');
    const squatter = kind === 'a founder' ? admin : await haazir.register('student', { collegeId });
    const { secret } = await squatter.act(
      'apiTokenCreate',
      { input: { name: 'x', readOnly: true } },
      'secret',
    );
    if (kind === 'confirmed') await admin.act('userConfirm', { id: squatter.id });
    if (kind === 'unconfirmed') await addAuthenticator(haazir, squatter);

    const { token, endedPassword } = await signIn({ email: squatter.email });
    expect(endedPassword).toBe(true);
    expect(await haazir.as(token).ask('{ accountSecurity { hasPassword secondFactors { id } } }')).toEqual({
      hasPassword: false,
      secondFactors: [],
    });
    for (const old of [squatter, haazir.as(secret)])
      expect((await old.graphql('{ viewer { id } }')).errors[0].extensions.code).toBe('UNAUTHENTICATED');
    expect(await logIn(squatter.email)).toMatchObject(refused(400, 'WRONG_CREDENTIALS'));
  },
);

test('a password that the college gave stays, and a second factor is still asked for', async () => {
  const professor = await (await makeCollege(haazir)).member('professor');
  const app = await addAuthenticator(haazir, professor);
  const browser = browserOf(haazir);
  expect((await signIn({ email: professor.email }, { browser })).code).toBe('SECOND_FACTOR_NEEDED');
  expect((await browser.call('finish', { code: 'wrong' })).code).toBe('WRONG_CREDENTIALS');
  expect((await browser.call('finish', { code: app.next() })).endedPassword).toBe(false);
  expect((await professor.get('/prof/classes')).status).toBe(200);
});

test('a college can require it, once its admin has used it, and the operator can let an admin back in for a day', async () => {
  const { admin: founder, member } = await makeCollege(haazir);
  const student = await member('student');
  const input = { ssoRequired: true, secondFactorRequired: false, holdsDoubtfulMarks: false };
  expect(await founder.refusalOf('signInRulesSet', { input })).toBe('CONFLICT');
  const secret = await linkFor(founder, student);
  const admin = haazir.as((await signIn({ email: founder.email })).token);

  const { signInRules } = await admin.act('signInRulesSet', { input }, 'signInRules { id }');

  expect(await logIn(student.email)).toMatchObject(refused(403, 'SSO_REQUIRED'));
  expect(
    await haazir.nobody.refusalOf('accountLinkRedeem', {
      secret,
      password: PASSWORD,
    }),
  ).toBe('SSO_REQUIRED');
  expect(await linkFor(admin, student)).toBe('SSO_REQUIRED');
  await expect(haazir.register('student', { collegeId: signInRules.id })).rejects.toThrow('SSO_REQUIRED');
  expect((await signIn({ email: student.email })).status).toBe(200);

  await resetPassword(anonymousContext(haazir.services), {
    email: founder.email,
    password: 'from the operator',
  });
  expect((await logIn(founder.email, 'from the operator')).status).toBe(200);
  haazir.clock.advance(DAY);
  expect(await logIn(founder.email, 'from the operator')).toMatchObject(refused(403, 'SSO_REQUIRED'));
});

test.each([
  [{ OIDC_ISSUER: 'http://id.example.edu' }, 'OIDC_ISSUER must begin with https://'],
  [{ OIDC_ISSUER: 'https://login.microsoftonline.com/common/v2.0' }, "must be your own tenant's"],
  [{ OIDC_DOMAINS: '' }, 'must be set together'],
])('the settings %j are refused', (settings, message) => {
  expect(() => readConfig({ ...provider.settings, ...settings })).toThrow(message);
});
