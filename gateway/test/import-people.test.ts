import { PASSWORD, refused, shared, unique } from './kit/gateway';
import { redeem, secretOf, works } from './kit/links';
import { importPeople, upload } from './kit/sheets';

const haazir = shared();
const HEADER = ['Roll No', 'Name', 'Email', 'Role', 'Section'];
const address = () => `${unique('imported')}@example.edu`;
const usersOf = async (admin) => (await admin.get('/admin/users')).body.users;
const outcomes = (rows) => rows.map(({ outcome }) => outcome);

test('a preview writes nothing, the import gives what it showed, and importing again changes nothing', async () => {
  const admin = await haazir.newAdmin();
  const email = address();
  const sheet = [
    ['Roll No', 'Name', 'Email', 'Dept', 'Batch', 'Section', 'Lab Group', 'Password'],
    ['007', 'Asha Rao', email.toUpperCase(), 'CSE', '2029-33', 'A', 'A1', PASSWORD],
  ];
  const previewed = await importPeople(admin, sheet, 'dryRun=true');
  expect(await usersOf(admin)).toEqual([]);
  expect(await importPeople(admin, sheet)).toEqual(previewed);
  expect(previewed).toEqual([
    {
      line: 2,
      name: 'Asha Rao',
      email,
      rollNumber: '007',
      role: 'student',
      placement: 'CSE 2029, Section A, Group A1',
      outcome: 'created',
      reason: null,
    },
  ]);

  const stored = await usersOf(admin);
  expect(stored).toMatchObject([
    { confirmed: true, rollNumber: '007', department: 'CSE', batch: 2029, section: 'A', group: 'A1' },
  ]);
  expect(outcomes(await importPeople(admin, sheet))).toEqual(['unchanged']);
  expect(await usersOf(admin)).toEqual(stored);
  expect((await haazir.nobody.post('/auth/login', { email, password: PASSWORD })).status).toBe(400);
});

test('with no addresses it updates by roll number, erases nothing, and invents an address only from a pattern', async () => {
  const admin = await haazir.newAdmin();
  const email = address();
  await importPeople(admin, [HEADER, ['r1', 'Asha Rao', email, '', 'A']]);
  const sheet = [
    ['Roll No', 'Name', 'Section', 'Dept'],
    ['r1', '', '', 'CSE'],
    ['R2', 'Bala Nair', 'B', ''],
  ];
  expect(await importPeople(admin, sheet)).toMatchObject([
    { outcome: 'updated', email },
    { outcome: 'skipped', email: null, reason: expect.stringContaining('no e-mail address') },
  ]);
  expect(await importPeople(admin, sheet, 'emailPattern={roll}@pattern.example.edu')).toMatchObject([
    { outcome: 'unchanged', email },
    { outcome: 'created', email: 'r2@pattern.example.edu' },
  ]);
  expect((await usersOf(admin))[0]).toMatchObject({ name: 'Asha Rao', section: 'A', department: 'CSE' });
  expect(
    (await upload(admin, '/admin/users/import', 'Roll No\n1', 'emailPattern=all@example.edu')).status,
  ).toBe(400);
});

test('each row that must not be imported is skipped with its reason, and changes nobody', async () => {
  const [admin, otherAdmin] = [await haazir.newAdmin(), await haazir.newAdmin()];
  const [asha, bala, twice] = [address(), address(), address()];
  await importPeople(admin, [HEADER, ['1', 'Asha Rao', asha, '', 'A'], ['2', 'Bala Nair', bala, '', 'A']]);
  const outsider = await haazir.register('student', { collegeId: otherAdmin.collegeId });
  const unconfirmed = await haazir.register('student', { collegeId: admin.collegeId });
  const before = await usersOf(admin);

  const cases = [
    [['', 'Taken Over', outsider.email], 'another college'],
    [['', 'Taken Over', (await haazir.register('student')).email], 'or of none'],
    [['3', 'Taken Over', unconfirmed.email], 'not confirmed'],
    [['', 'Taken Over', admin.email], "an admin's"],
    [['2', 'Asha Rao', asha], 'different people'],
    [['1', 'Asha Rao', address()], 'never changes an address'],
    [['', 'Asha Rao', asha, 'Professor'], 'never changes a role'],
    [['', 'New Admin', address(), 'college_admin'], 'role "college_admin"'],
    [['', 'Bad Address', 'asha@example'], 'valid email'],
    [['', '', address()], 'no name'],
    [['', 'Same Address', twice.toUpperCase()], 'line 2 has the same address'],
    [['9', 'Same Roll', address()], 'line 2 has the same roll number'],
  ];
  const [first, ...rest] = await importPeople(admin, [
    HEADER,
    ['9', 'Zed First', twice],
    ...cases.map(([row]) => row),
  ]);
  expect(rest).toMatchObject(
    cases.map(([, reason]) => ({ outcome: 'skipped', reason: expect.stringContaining(reason) })),
  );
  expect(first.outcome).toBe('created');
  expect((await usersOf(admin)).filter(({ email }) => email !== twice)).toEqual(before);
});

test("registering someone's address ahead of the import gains nothing", async () => {
  const admin = await haazir.newAdmin();
  const squatter = await haazir.register('student', { collegeId: admin.collegeId, name: 'The Squatter' });
  const { secret } = await squatter.ask(
    'mutation { apiTokenCreate(input: {name: "x", readOnly: true}) { secret } }',
  );
  const sheet = [HEADER, ['007', 'Asha Rao', squatter.email, '', 'A']];
  expect(outcomes(await importPeople(admin, sheet))).toEqual(['skipped']);
  expect(await squatter.ask('{ viewer { confirmed rollNumber section } }')).toEqual({
    confirmed: false,
    rollNumber: null,
    section: null,
  });

  const { link } = await admin.ask(`mutation { userReclaim(id: "${squatter.id}") { link { url } } }`);
  expect([await works(squatter), await works(haazir.as(secret))]).toEqual([false, false]);
  await expect(haazir.logIn(squatter.email)).rejects.toThrow('400');
  expect(outcomes(await importPeople(admin, sheet))).toEqual(['updated']);
  expect(await (await redeem(haazir, secretOf(link))).ask('{ viewer { name rollNumber } }')).toEqual({
    name: 'Asha Rao',
    rollNumber: '007',
  });
});

test('registering an imported address explains activation, and a college can close registration', async () => {
  const admin = await haazir.newAdmin();
  const email = address();
  await importPeople(admin, [HEADER, ['1', 'Asha Rao', email]]);
  await admin.ask(
    'mutation { collegePolicyUpdate(input: {selfRegistration: false}) { userErrors { code } } }',
  );
  const register = (fields) =>
    haazir.nobody.post('/auth/register', {
      name: 'Asha Rao',
      password: PASSWORD,
      role: 'student',
      collegeId: admin.collegeId,
      ...fields,
    });
  expect(await register({ email })).toMatchObject(
    refused(409, 'ALREADY_EXISTS', expect.stringContaining('Activate it with the link')),
  );
  expect(await register({ email: address() })).toMatchObject(
    refused(409, 'CONFLICT', expect.stringContaining('makes its own accounts')),
  );
});

test('5,000 rows sent twice at once are created once, and list in natural order', async () => {
  const admin = await haazir.newAdmin();
  const sheet = [
    HEADER,
    ...Array.from({ length: 5000 }, (_, index) => [
      `CS${5000 - index}`,
      `Student ${index}`,
      `bulk${index}@example.edu`,
    ]),
  ];
  const answers = await Promise.all([importPeople(admin, sheet), importPeople(admin, sheet)]);
  expect(answers.map((rows) => [...new Set(outcomes(rows))].join()).sort()).toEqual(['created', 'unchanged']);
  const { totalCount, nodes } = await admin.ask(
    '{ users(orderBy: rollNumber, first: 11) { totalCount nodes { rollNumber } } }',
  );
  expect([totalCount, nodes.slice(8).map(({ rollNumber }) => rollNumber)]).toEqual([
    5000,
    ['CS9', 'CS10', 'CS11'],
  ]);
});
