import { Client } from 'pg';
import { makeCollege } from './kit/college';
import { PASSWORD, shared } from './kit/gateway';
import { mailServer } from './kit/mail-server';
import { subscribe } from './kit/subscribe';

const options = { settings: {} };
beforeAll(async () => void (options.settings.SMTP_URL = (await mailServer()).url));
const haazir = shared(options);
// Mail goes out beside the requests, and its statements would be taken for theirs.
beforeAll(() => haazir.courier.stop());

test('pages have a strict policy, and every answer the usual headers', async () => {
  const student = await haazir.register('student');
  const pages = [
    await haazir.nobody.rest('GET', '/student', undefined, { accept: 'text/html' }),
    await haazir.nobody.get('/c'),
  ];
  const calls = [
    await student.get('/student/classes'),
    await student.post('/graphql', { query: '{ viewer { email } }' }),
    await student.get('/admin/shortage.csv'),
    await student.get('/nowhere'),
    await student.get('/prof/classes/%zz/attendance'),
  ];

  for (const { headers } of pages)
    expect(headers.get('content-security-policy')).toMatch(
      /script-src 'self';.*object-src 'none'; base-uri 'none'/,
    );
  for (const { headers } of [...pages, ...calls]) {
    expect(headers.get('content-security-policy')).toMatch(/^(?!.*unsafe).*frame-ancestors 'none'/);
    expect(Object.fromEntries(headers)).toMatchObject({
      'cache-control': 'no-store',
      'x-content-type-options': 'nosniff',
      'referrer-policy': 'no-referrer',
      'strict-transport-security': expect.stringContaining('max-age'),
    });
  }
});

/** The statements that a call runs, without their values. They, and the hashing, are all that its time is made of. */
async function statementsOf(call) {
  const spy = jest.spyOn(Client.prototype, 'query');
  const { status, text } = await call();
  const statements = spy.mock.calls
    .map(([query]) => (query.text ?? query).replace(/'[^']*'/g, ''))
    .filter((statement) => !/pg_notify|^set /.test(statement));
  spy.mockRestore();
  return { status, text, statements };
}

test('a wrong password, and a request for a reset, do the same work and give the same answer whether or not the address is known', async () => {
  const { email: known } = await haazir.register('student', {
    collegeId: (await haazir.newAdmin()).collegeId,
  });
  const calls = [
    (email) => haazir.nobody.post('/auth/login', { email, password: 'not the password' }),
    (email) =>
      haazir.nobody.post('/graphql', {
        query: `mutation { passwordResetRequest(email: "${email}") { userErrors { code } } }`,
      }),
  ];
  for (const call of calls) {
    const [forKnown, forUnknown] = [
      await statementsOf(() => call(known)),
      await statementsOf(() => call('unknown@example.edu')),
    ];
    expect(forKnown.statements.length).toBeGreaterThan(2);
    expect(forUnknown).toEqual(forKnown);
  }
});

test('wrong passwords add up across REST, GraphQL and aliases', async () => {
  const { email } = await haazir.register('student');
  for (let tries = 0; tries < 4; tries++)
    await haazir.nobody.post('/auth/login', { email, password: 'wrong one' });
  const guess = (password, n) =>
    `a${n}: accountLogIn(input: { email: "${email}", password: "${password}" }) { userErrors { code } }`;
  const { data } = await haazir.nobody.graphql(
    `mutation { ${[...Array(7).fill('wrong one'), PASSWORD].map(guess)} }`,
  );
  expect(Object.values(data).map(({ userErrors }) => userErrors[0]?.code)).toEqual([
    ...Array(6).fill('WRONG_CREDENTIALS'),
    'TOO_MANY_ATTEMPTS',
    'TOO_MANY_ATTEMPTS',
  ]);
});

const marked = ({ id }) => `subscription { attendanceMarked(sessionId: "${id}") { presentCount } }`;

test.each([
  [
    'is removed as a co-teacher',
    ({ professor, taught, watcher }) =>
      professor.act('coTeacherRemove', { classId: taught.id, professorId: watcher.id }),
  ],
  ['is deactivated', ({ admin, watcher }) => admin.act('usersDeactivate', { filter: { ids: [watcher.id] } })],
  ['is deleted', ({ admin, watcher }) => admin.delete(`/admin/users/${watcher.id}`)],
  [
    'changes their password',
    ({ watcher }) =>
      watcher.act('accountChangePassword', { currentPassword: PASSWORD, password: 'another one' }),
  ],
  ['loses the class, which is deleted', ({ admin, taught }) => admin.delete(`/admin/classes/${taught.id}`)],
])('a live view ends at once when its professor %s', async (_how, takeAway) => {
  const college = await makeCollege(haazir);
  const { professor, taught, member } = college;
  const watcher = await member('professor');
  await professor.act('coTeacherAdd', { classId: taught.id, input: { email: watcher.email } });
  const feed = await subscribe(haazir, watcher, marked(await haazir.newSession(professor, taught)));

  await takeAway({ ...college, watcher });
  expect((await feed.until(() => false)).failure).toBeDefined();
});

test('a failing statement is logged without the secrets that it carried', async () => {
  const { professor, taught } = await haazir.lecture();
  for (const table of ['user_account', 'attendance_session'])
    await haazir.sql(`alter table ${table} add constraint broken check (false) not valid`);
  const answers = [
    await haazir.nobody.post('/auth/register', {
      name: 'Asha Rao',
      email: 'private@example.edu',
      password: PASSWORD,
      role: 'student',
    }),
    await professor.post(`/prof/classes/${taught.id}/sessions`, {
      startTime: haazir.clock.in(1),
      endTime: haazir.clock.in(2),
      description: 'private',
    }),
  ];
  for (const table of ['user_account', 'attendance_session'])
    await haazir.sql(`alter table ${table} drop constraint broken`);

  expect(answers.map(({ status }) => status)).toEqual([500, 500]);
  expect(haazir.logs.filter((line) => line.includes('broken'))).toHaveLength(2);
  expect(haazir.logs.join('')).not.toMatch(/argon2|private|Failing row/);
});
