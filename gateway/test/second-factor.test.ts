import { anonymousContext } from '../src/domain/core/context';
import { stepOf } from '../src/domain/identity/codes';
import { resetAnyonesFactors } from '../src/domain/people/credentials';
import { makeCollege } from './kit/college';
import { browserOf } from './kit/cookie-jar';
import { DAY, MINUTE, PASSWORD, refused, shared, unique } from './kit/gateway';
import { linkFor, works } from './kit/links';
import { addAuthenticator, addPasskey } from './kit/second-factors';

const haazir = shared();
const logIn = ({ email }, more = {}) =>
  haazir.nobody.post('/auth/login', { email, password: PASSWORD, ...more });
const RULES = { ssoRequired: false, secondFactorRequired: false, holdsDoubtfulMarks: false };
const NEW_TOKEN = { input: { name: 'Sync', readOnly: true } };

test("codes are RFC 6238's, by its own example", () => {
  expect(stepOf('GEZDGNBVGY3TQOJQGEZDGNBVGY3TQOJQ', '081 804', new Date(1_111_111_109_000))).toBe(37_037_036);
});

test('no route goes round a second factor, and each code works once', async () => {
  const { admin, member } = await makeCollege(haazir);
  const professor = await member('professor');
  const earlier = await haazir.logIn(professor.email);
  const app = await addAuthenticator(haazir, professor);
  expect([await works(earlier), await works(professor)]).toEqual([false, true]);

  expect(await logIn(professor)).toMatchObject(refused(403, 'SECOND_FACTOR_NEEDED'));
  expect(
    await haazir.nobody.refusalOf('accountLogIn', { input: { email: professor.email, password: PASSWORD } }),
  ).toBe('SECOND_FACTOR_NEEDED');
  expect((await logIn(professor, { code: app.shown() })).status).toBe(400);
  expect((await logIn(professor, { code: app.next(), password: 'not the one' })).status).toBe(400);
  for (const code of [app.shown(), app.recoveryCodes[0].toLowerCase()]) {
    const twice = await Promise.all([logIn(professor, { code }), logIn(professor, { code })]);
    expect(twice.map(({ status }) => status).sort()).toEqual([200, 400]);
  }

  const link = { secret: await linkFor(admin, professor), password: 'another one' };
  expect(await haazir.nobody.refusalOf('accountLinkRedeem', link)).toBe('SECOND_FACTOR_NEEDED');
  haazir.clock.advance(10 * MINUTE);
  expect(await professor.refusalOf('apiTokenCreate', NEW_TOKEN)).toBe('VERIFICATION_NEEDED');
  expect(
    await professor.refusalOf('accountChangePassword', { currentPassword: PASSWORD, password: PASSWORD }),
  ).toBe('VERIFICATION_NEEDED');
  expect(await professor.refusalOf('accountVerify', { currentPassword: PASSWORD })).toBe(
    'SECOND_FACTOR_NEEDED',
  );
  await professor.act('accountVerify', { code: app.next() });
  await professor.act('apiTokenCreate', NEW_TOKEN);
  await haazir.nobody.act('accountLinkRedeem', { ...link, code: app.next() });
  expect(haazir.logs.join()).not.toContain(app.key);
});

test('ten wrong codes stop even a right one for an hour, and leave the passkey', async () => {
  const person = await haazir.register('professor');
  const [app, answer] = [await addAuthenticator(haazir, person), await addPasskey(haazir, person)];
  const guesses = await Promise.all(Array.from({ length: 12 }, () => logIn(person, { code: 'wrong' })));
  expect(guesses.filter(({ status }) => status === 429)).toHaveLength(2);
  expect((await logIn(person, { code: app.next() })).status).toBe(429);
  expect((await logIn(person, { passkey: await answer() })).status).toBe(200);
  haazir.clock.advance(60 * MINUTE);
  expect((await logIn(person, { code: app.next() })).status).toBe(200);
});

test("a passkey logs in alone, and is refused if replayed, stale, from another site, not unlocked, or someone else's", async () => {
  const [person, other] = [await haazir.register('professor'), await haazir.register('professor')];
  const [answer, others] = [await addPasskey(haazir, person), await addPasskey(haazir, other)];
  const [passkey, stale] = [await answer(), await answer()];
  expect((await haazir.nobody.act('accountLogInByPasskey', { passkey }, 'user { id }')).user.id).toBe(
    person.id,
  );
  expect((await logIn(person, { passkey: await others() })).status).toBe(400);
  const refusalOf = (given) => haazir.nobody.refusalOf('accountLogInByPasskey', { passkey: given });
  for (const wrong of [
    passkey,
    await answer({ origin: 'https://example.org' }),
    await answer({ unlocked: false }),
  ])
    expect(await refusalOf(wrong)).toBe('WRONG_CREDENTIALS');
  haazir.clock.advance(10 * MINUTE);
  expect(await refusalOf(stale)).toBe('WRONG_CREDENTIALS');
});

test('an account with none makes tokens as ever, and gives its password again before it adds one', async () => {
  const person = await haazir.register('student');
  haazir.clock.advance(DAY);
  await person.act('apiTokenCreate', NEW_TOKEN);
  expect((await person.ask('mutation { authenticatorBegin { userErrors { code } } }')).userErrors).toEqual([
    { code: 'VERIFICATION_NEEDED' },
  ]);
  expect(await person.refusalOf('accountVerify', { currentPassword: 'not the one' })).toBe(
    'WRONG_CREDENTIALS',
  );
  await person.act('accountVerify', { currentPassword: PASSWORD });
  const {
    recoveryCodes: [old],
  } = await addAuthenticator(haazir, person);
  await person.ask('mutation { recoveryCodesRenew { recoveryCodes } }');
  expect((await logIn(person, { code: old })).status).toBe(400);
  const [factor] = (await person.ask('{ accountSecurity { secondFactors { id } } }')).secondFactors;
  await person.act('secondFactorRemove', factor);
  expect((await logIn(person)).status).toBe(200);
});

test('where it is required, an admin waits and a head only teaches until they have one; a reset is audited', async () => {
  const { admin, professor } = await makeCollege(haazir);
  await admin.act('dutyGrant', { input: { userId: professor.id, kind: 'exams' } });
  const input = { ...RULES, secondFactorRequired: true };
  expect(await admin.refusalOf('signInRulesSet', { input })).toBe('CONFLICT');
  await addAuthenticator(haazir, admin);
  await admin.act('signInRulesSet', { input });
  const [factor] = (await admin.ask('{ accountSecurity { secondFactors { id } } }')).secondFactors;
  expect(await admin.refusalOf('secondFactorRemove', factor)).toBe('CONFLICT');

  const required = refused(
    403,
    'FORBIDDEN',
    'Your college requires a second factor. Add one on your account page.',
  );
  expect(await professor.get('/office/shortage.csv')).toMatchObject(required);
  expect((await professor.get('/prof/classes')).body.classes).toHaveLength(1);
  await addAuthenticator(haazir, professor);
  expect((await professor.get('/office/shortage.csv')).status).toBe(200);

  await admin.act('userResetSecondFactor', { id: professor.id });
  expect([await works(professor), (await logIn(professor)).status]).toEqual([false, 200]);
  expect(await admin.refusalOf('userResetSecondFactor', { id: admin.id })).toBe('NOT_FOUND');
  await resetAnyonesFactors(anonymousContext(haazir.services), { email: admin.email });
  const again = await haazir.logIn(admin.email);
  expect(await again.get('/admin/users')).toMatchObject(required);
  await addAuthenticator(haazir, again);
  const resets = await haazir.sql(
    `select actor_name from audit_entry where action = 'factor.reset' and person_id in (?, ?) order by 1`,
    [admin.id, professor.id],
  );
  expect(resets).toEqual([{ actor_name: 'Haazir' }, { actor_name: admin.name }]);
});

test("a college's longer minimum holds for every new password of its staff, and not for students or old ones", async () => {
  const { admin, professor, member } = await makeCollege(haazir);
  const { signInRules } = await admin.act(
    'signInRulesSet',
    { input: { ...RULES, staffPasswordLength: 14 } },
    'signInRules { id }',
  );
  await member('student');
  await haazir.logIn(professor.email);
  await expect(member('professor')).rejects.toThrow('at least 14 characters');
  await expect(
    haazir.register('professor', { collegeId: signInRules.id, email: `${unique('p')}@example.edu` }),
  ).rejects.toThrow('at least 14');
  expect(
    await professor.refusalOf('accountChangePassword', { currentPassword: PASSWORD, password: PASSWORD }),
  ).toBe('INVALID_INPUT');
  const secret = await linkFor(admin, professor);
  expect(await haazir.nobody.refusalOf('accountLinkRedeem', { secret, password: PASSWORD })).toBe(
    'INVALID_INPUT',
  );
  await haazir.nobody.act('accountLinkRedeem', { secret, password: `${PASSWORD}!` });
});

test('logins are listed by device, and one can be ended by its owner alone', async () => {
  const [person, other] = [await haazir.register('student'), await haazir.register('student')];
  const agent =
    'Mozilla/5.0 (Linux; Android 10; K) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/120.0.0.0 Mobile Safari/537.36';
  const { body } = await haazir
    .as(undefined, { 'user-agent': agent })
    .post('/auth/login', { email: person.email, password: PASSWORD });
  const [own, phone] = await person.ask('{ logins { id device isCurrent } }');
  expect([own.isCurrent, phone]).toMatchObject([true, { device: 'Chrome on Android', isCurrent: false }]);
  expect(await other.refusalOf('loginEnd', { id: phone.id })).toBe('NOT_FOUND');
  await person.act('loginEnd', { id: phone.id });
  expect([await works(person), await works(haazir.as(body.token))]).toEqual([true, false]);
});

describe("a student's cookie", () => {
  async function kept(role = 'student') {
    const [person, browser] = [await haazir.register(role), browserOf(haazir)];
    return {
      person,
      browser,
      answer: await browser.call('keep', { device: 'phone' }, { authorization: `Bearer ${person.token}` }),
    };
  }

  test('restores the same login and device, alike for two tabs, and does nothing else', async () => {
    const { person, browser, answer } = await kept();
    const [cookie] = answer.headers.getSetCookie();
    expect(cookie).toMatch(/^__Host-haazir-login\d+=.*HttpOnly; Secure; SameSite=Strict/);
    const [pair] = cookie.split(';');
    expect((await haazir.as(undefined, { cookie: pair }).get('/student/classes')).status).toBe(401);
    expect(await works(haazir.as(pair.split('=')[1]))).toBe(false);
    expect((await browser.call('restore', {}, { 'haazir-page': '' })).status).toBe(403);
    const preflight = await haazir.nobody.rest('OPTIONS', '/auth/browser/restore', undefined, {
      origin: 'https://example.org',
      'access-control-request-method': 'POST',
    });
    expect([...preflight.headers.keys()].filter((name) => /allow-(origin|credentials)/.test(name))).toEqual(
      [],
    );

    const [one, two] = await Promise.all([browser.call('restore'), browser.call('restore')]);
    expect(one).toMatchObject({ token: two.token, device: 'phone', user: { id: person.id } });
    expect(await haazir.as(one.token).ask('{ logins { isCurrent } }')).toEqual([{ isCurrent: true }]);
  });

  test('ends with a logout or thirty idle days, and is not given to staff', async () => {
    const [leaving, idle] = [await kept(), await kept()];
    await leaving.person.post('/auth/logout');
    expect((await leaving.browser.call('restore')).status).toBe(401);
    haazir.clock.advance(30 * DAY);
    expect((await idle.browser.call('restore')).status).toBe(401);
    expect((await kept('professor')).answer.status).toBe(403);
  });
});
