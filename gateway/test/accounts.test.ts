import { DAY, MINUTE, PASSWORD, refused, shared, unique } from './kit/gateway';

const haazir = shared({ settings: { TRUSTED_PROXIES: 'loopback' } });
const from = (address) => haazir.as(undefined, { 'x-forwarded-for': address });
const account = (fields = {}) => ({
  name: 'Asha Rao',
  email: `${unique('asha')}@example.edu`,
  password: PASSWORD,
  role: 'student',
  ...fields,
});
const works = async (caller) => !(await caller.graphql('{ viewer { id } }')).errors;

test.each([
  [{ name: ' ' }, 'Full name is required'],
  [{ name: '\u200B\u200B' }, 'Full name is required'],
  [{ name: 'A' }, 'Name must be at least 2 characters'],
  [{ name: 'A'.repeat(121) }, 'Name must be at most 120 characters'],
  [{ name: 'As\0ha' }, 'Name contains a character that cannot be stored'],
  [{ name: 'As\ud800ha' }, 'Name contains a character that cannot be stored'],
  [{ name: 42 }, 'Full name must be text'],
  [{ email: undefined }, 'Email is required'],
  [{ email: 'asha@example' }, 'Please enter a valid email address'],
  [{ password: '' }, 'Password is required'],
  [{ password: '12345' }, 'Password must be at least 6 characters'],
  [{ password: 'x'.repeat(129) }, 'Password must be at most 128 characters'],
  [{ role: 'root' }, 'Please select a role'],
  [{ role: 'college_admin', collegeName: '' }, 'College name is required'],
])('registering with %j says: %s', async (fields, error) => {
  expect(await haazir.nobody.post('/auth/register', account(fields))).toMatchObject(
    refused(400, 'INVALID_INPUT', error),
  );
});

test('GraphQL gives every wrong field as a user error', async () => {
  const { userErrors } = await haazir.nobody.ask(
    'mutation ($input: RegistrationInput!) { accountRegister(input: $input) { userErrors { code field } } }',
    { input: account({ name: '', password: '1', role: 'college_admin' }) },
  );
  expect(userErrors).toEqual(
    ['name', 'password', 'collegeName'].map((field) => ({ code: 'INVALID_INPUT', field })),
  );
});

test('an address is trimmed, ignores case, and is taken once, even by simultaneous requests', async () => {
  const answers = await Promise.all(
    [' Twice@Example.edu ', 'twice@example.EDU'].map((email) =>
      haazir.nobody.post('/auth/register', account({ email })),
    ),
  );
  expect(answers.map(({ status }) => status).sort()).toEqual([201, 409]);
  expect(await (await haazir.logIn('TWICE@example.edu')).ask('{ viewer { email } }')).toEqual({
    email: 'twice@example.edu',
  });
});

test('a wrong password and an unknown address get the same 400', async () => {
  const { email } = await haazir.register('student');
  const wrong = await haazir.nobody.post('/auth/login', { email, password: 'not the one' });
  expect(wrong).toMatchObject(refused(400, 'WRONG_CREDENTIALS'));
  expect(
    (await haazir.nobody.post('/auth/login', { email: 'unknown@example.edu', password: PASSWORD })).body,
  ).toEqual(wrong.body);
});

test('public calls ignore a stale token', async () => {
  const stale = haazir.as('no-such-token');
  expect((await stale.post('/auth/register', account())).status).toBe(201);
  expect((await stale.graphql('{ colleges { totalCount } }')).errors).toBeUndefined();
});

test('passwords are stored as Argon2id and tokens as hashes, and neither is logged', async () => {
  const { id, token } = await haazir.register('student');
  const [stored] = await haazir.sql(
    'select password_hash, hash from user_account u join access_token on user_id = u.id where u.id = ?',
    [id],
  );
  expect(stored.password_hash).toMatch(/^\$argon2id\$v=19\$m=19456,t=2,p=1\$/);
  expect(Buffer.from(token, 'base64url')).toHaveLength(32);
  for (const secret of [token, PASSWORD]) expect(JSON.stringify([stored, haazir.logs])).not.toContain(secret);
});

test('logging out revokes that token and no other', async () => {
  const phone = await haazir.register('student');
  const laptop = await haazir.logIn(phone.email);
  await phone.post('/auth/logout');
  expect([await works(phone), await works(laptop)]).toEqual([false, true]);
});

test("a token lasts 30 days from its last use, and an admin's 7", async () => {
  const [student, admin] = [await haazir.register('student'), await haazir.newAdmin()];
  const after = async (days) => {
    haazir.clock.advance(days * DAY);
    return [await works(student), await works(admin)];
  };
  expect(await after(6.9)).toEqual([true, true]);
  expect(await after(6.9)).toEqual([true, true]);
  expect(await after(7.1)).toEqual([true, false]);
  expect(await after(29.9)).toEqual([true, false]);
  expect(await after(30.1)).toEqual([false, false]);
});

test('ten wrong passwords stop one account from one address for 15 minutes, and nothing else', async () => {
  const [victim, neighbour] = [await haazir.register('student'), await haazir.register('student')];
  const logIn = (address, { email }, password = PASSWORD) =>
    from(address).post('/auth/login', { email, password });
  for (let tries = 0; tries < 10; tries++)
    expect((await logIn('192.0.2.1', victim, 'a wrong one')).status).toBe(400);

  const blocked = await logIn('192.0.2.1', victim);
  expect(blocked).toMatchObject(refused(429, 'TOO_MANY_ATTEMPTS'));
  expect(blocked.headers.get('retry-after')).toBe('900');
  expect((await logIn('192.0.2.2', victim)).status).toBe(200);
  expect((await logIn('192.0.2.1', neighbour)).status).toBe(200);
  expect(await works(victim)).toBe(true);
  haazir.clock.advance(15 * MINUTE);
  expect((await logIn('192.0.2.1', victim)).status).toBe(200);
});

test('a hundred wrong passwords from many addresses stop the account everywhere', async () => {
  const { email } = await haazir.register('student');
  for (let tries = 0; tries < 100; tries++)
    await from(`192.0.2.${tries}`).post('/auth/login', { email, password: 'a wrong one' });
  expect((await from('192.0.2.200').post('/auth/login', { email, password: PASSWORD })).status).toBe(429);
});

test('an address may register 5,000 accounts an hour', async () => {
  const register = async (address) => (await from(address).post('/auth/register', account())).status;
  await register('192.0.2.77');
  await haazir.sql(`update attempt_count set count = 4999 where key = 'registration:192.0.2.77'`);
  expect([await register('192.0.2.77'), await register('192.0.2.77'), await register('192.0.2.78')]).toEqual([
    201, 429, 201,
  ]);
});

describe('API tokens', () => {
  const CREATE =
    'mutation ($readOnly: Boolean!) { apiTokenCreate(input: {name: "Script", readOnly: $readOnly}) { secret apiToken { id } } }';
  const tokenFor = async (owner, readOnly) => {
    const { secret, apiToken } = await owner.ask(CREATE, { readOnly });
    return { ...haazir.as(secret), id: apiToken.id };
  };

  test('act as their owner until revoked, and only the owner can revoke them', async () => {
    const { professor, student, session } = await haazir.lecture();
    const script = await tokenFor(professor, false);
    const revoke = (caller) =>
      caller.ask(`mutation { apiTokenRevoke(id: "${script.id}") { userErrors { code } } }`);
    expect(await revoke(student)).toEqual({ userErrors: [{ code: 'NOT_FOUND' }] });
    expect((await script.post(`/prof/sessions/${session.id}/end`)).status).toBe(200);
    expect(await professor.ask('{ apiTokens { name readOnly } }')).toEqual([
      { name: 'Script', readOnly: false },
    ]);
    await revoke(professor);
    expect([await works(script), await works(professor)]).toEqual([false, true]);
  });

  test('cannot manage credentials', async () => {
    const script = await tokenFor(await haazir.newAdmin(), false);
    for (const query of [
      CREATE,
      '{ apiTokens { id } }',
      `mutation { apiTokenRevoke(id: "${script.id}") { deletedId } }`,
    ]) {
      expect((await script.graphql(query, { readOnly: false })).errors[0].extensions.code).toBe('FORBIDDEN');
    }
  });

  test('when read-only, change nothing and get no live codes', async () => {
    const { professor, taught, session } = await haazir.lecture();
    const script = await tokenFor(professor, true);
    expect(await script.post(`/prof/sessions/${session.id}/end`)).toMatchObject(refused(403, 'FORBIDDEN'));
    expect((await script.get(`/prof/classes/${taught.id}/sessions`)).body.sessions).toMatchObject([
      { passCode: null, qrImageBase64: null, qrLink: null },
    ]);
    expect(await script.ask(`{ session(id: "${session.id}") { passCode qrLink qrImage } }`)).toEqual({
      passCode: null,
      qrLink: null,
      qrImage: null,
    });
  });
});
