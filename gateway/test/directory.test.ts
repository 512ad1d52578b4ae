import { parse } from 'csv-parse/sync';
import { succeeding } from './kit/client';
import { makeCollege } from './kit/college';
import { DAY, PASSWORD, refused, setMarks, shared, typeCode, unique } from './kit/gateway';
import { linkFor, redeem, works } from './kit/links';
import { importPeople } from './kit/sheets';

const haazir = shared();
let admin;
beforeEach(async () => void (admin = await haazir.newAdmin()));

async function member(fields = {}) {
  const { user } = await succeeding(
    admin.post('/admin/users', {
      name: 'Asha Rao',
      email: `${unique('member')}@example.edu`,
      password: PASSWORD,
      role: 'student',
      ...fields,
    }),
  );
  return { ...(await haazir.logIn(user.email)), ...user };
}
const edit = ({ id, name, email }, fields, caller = admin) =>
  caller.graphql(
    'mutation ($id: ID!, $input: UserDetailsInput!) { userUpdate(id: $id, input: $input) { userErrors { code field } } }',
    { id, input: { name, email, ...fields } },
  );
const bulk = async (action, filter) =>
  (await admin.ask(`mutation ($filter: UserFilter!) { ${action}(filter: $filter) { count } }`, { filter }))
    .count;

test('an admin edits a confirmed member, keeps roll numbers unique, and cannot edit an unconfirmed one', async () => {
  const [asha, bala] = [await member({ rollNumber: 'cs1' }), await member()];
  const errorsOf = async (...args) => (await edit(...args)).data.userUpdate.userErrors;
  expect(await errorsOf(bala, { rollNumber: 'CS1' })).toEqual([
    { code: 'ALREADY_EXISTS', field: 'rollNumber' },
  ]);
  expect(await errorsOf(bala, { email: asha.email })).toEqual([{ code: 'ALREADY_EXISTS', field: 'email' }]);
  expect(await errorsOf(await haazir.register('student', { collegeId: admin.collegeId }), {})).toMatchObject([
    { code: 'CONFLICT' },
  ]);
  await edit(bala, { rollNumber: 'CS2', department: 'CSE', batch: 2029, section: 'B', group: 'B1' });
  expect(
    await admin.ask(
      '{ users(filter: {search: "cs2", department: "cse", batch: 2029, section: "b", group: "B1"}) { nodes { id } } }',
    ),
  ).toEqual({ nodes: [{ id: bala.id }] });
  expect(await admin.ask('{ placements { departments batches sections groups } }')).toEqual({
    departments: ['CSE'],
    batches: [2029],
    sections: ['B'],
    groups: ['B1'],
  });
});

test('reports and their files carry roll numbers, in natural order', async () => {
  const professor = await member({ role: 'professor' });
  const taught = await haazir.newClass(professor);
  for (const rollNumber of [undefined, 'CS10', '007', 'CS9'])
    await (await member({ rollNumber })).post('/student/classes/join', taught);
  const { summary } = (await professor.get(`/prof/classes/${taught.id}/attendance`)).body;
  expect(summary.map(({ student }) => student.rollNumber)).toEqual(['007', 'CS9', 'CS10', null]);
  const rows = parse((await professor.get(`/prof/classes/${taught.id}/export.csv`)).bytes, {
    bom: true,
    columns: true,
  });
  expect(rows.map((row) => row['Roll Number'])).toEqual(['007', 'CS9', 'CS10', '']);
});

test('deactivating a batch ends their logins and links, keeps their history, and can be undone', async () => {
  const { professor, taught, session } = await haazir.lecture({}, { collegeId: admin.collegeId });
  const [leaver, stayer] = [await member({ batch: 2026 }), await member({ batch: 2029 })];
  await leaver.post('/student/classes/join', taught);
  await typeCode(leaver, session);
  const link = await linkFor(admin, leaver);
  expect([
    await bulk('usersDeactivate', { ids: [] }),
    await bulk('usersDeactivate', { batch: 2026 }),
  ]).toEqual([0, 1]);

  expect([await works(leaver), await works(stayer), await linkFor(admin, leaver)]).toEqual([
    false,
    true,
    'CONFLICT',
  ]);
  expect(await haazir.nobody.post('/auth/login', { email: leaver.email, password: PASSWORD })).toMatchObject(
    refused(403, 'ACCOUNT_DEACTIVATED'),
  );
  expect(await professor.ask(`{ session(id: "${session.id}") { presentCount } }`)).toEqual({
    presentCount: 1,
  });
  expect(await bulk('usersReactivate', { status: 'deactivated' })).toBe(1);
  expect([
    await works(leaver),
    await redeem(haazir, link),
    await works(await haazir.logIn(leaver.email)),
  ]).toEqual([false, undefined, true]);
});

test("confirming in bulk never reaches a waiting admin, or another college's people", async () => {
  const waiting = await haazir.register('college_admin', { collegeName: admin.collegeName });
  const [ours, theirs] = [
    await haazir.register('professor', { collegeId: admin.collegeId }),
    await haazir.register('student'),
  ];
  expect(await bulk('usersConfirm', { ids: [waiting.id, ours.id, theirs.id] })).toBe(1);
  expect((await waiting.get('/admin/users')).status).toBe(403);
});

test('merging keeps every mark and class of both accounts, and the better of two in one session', async () => {
  const professor = await member({ role: 'professor' });
  const [shared, onlyDuplicates] = [
    await haazir.newClass(professor),
    await haazir.newClass(professor, { subjectName: 'Physics' }),
  ];
  const kept = await member({ rollNumber: '007' });
  await kept.post('/student/classes/join', shared);
  const duplicate = await haazir.enrol(shared, { collegeId: admin.collegeId });
  await duplicate.post('/student/classes/join', onlyDuplicates);
  for (const [taught, markers] of [
    [shared, [kept]],
    [shared, [duplicate]],
    [shared, [kept, duplicate]],
    [shared, []],
    [onlyDuplicates, [duplicate]],
  ]) {
    const session = await haazir.newSession(professor, taught);
    for (const student of markers) await succeeding(typeCode(student, session));
    if (markers.length === 2) await setMarks(professor, session, [kept], 'absent');
  }
  const merge = (from) =>
    admin.ask(
      `mutation { userMerge(duplicateId: "${from.id}", intoId: "${kept.id}") { userErrors { code } } }`,
    );
  for (const wrong of [kept, professor])
    expect((await merge(wrong)).userErrors).toEqual([{ code: 'INVALID_INPUT' }]);
  await merge(duplicate);

  expect(
    (await kept.get('/student/classes')).body.classes.map(
      ({ attendance }) => `${attendance.attendedSessions}/${attendance.totalSessions}`,
    ),
  ).toEqual(['3/4', '1/1']);
  expect((await professor.get(`/prof/classes/${shared.id}/attendance`)).body.summary).toHaveLength(1);
  expect(await works(duplicate)).toBe(false);
});

describe('links', () => {
  test('set a password once, even when sent twice at the same moment, and revoke every token', async () => {
    const student = await member();
    const link = await linkFor(admin, student);
    const logins = await Promise.all([redeem(haazir, link), redeem(haazir, link)]);
    expect(logins.filter(Boolean)).toHaveLength(1);
    expect([await works(student), await works(await haazir.logIn(student.email, 'a new password'))]).toEqual([
      false,
      true,
    ]);
  });

  test('are stored hashed, and audited', async () => {
    const student = await member();
    const link = await linkFor(admin, student);
    expect(
      JSON.stringify([
        await haazir.sql('select * from account_link'),
        await haazir.sql('select * from audit_entry'),
        haazir.logs,
      ]),
    ).not.toContain(link);
    expect(
      await haazir.sql(`select actor_name from audit_entry where action = 'link.issued' and person_id = ?`, [
        student.id,
      ]),
    ).toEqual([{ actor_name: admin.name }]);
  });

  test.each([
    ['a newer link', (student) => linkFor(admin, student)],
    ['a changed address', (student) => edit(student, { email: `${unique('moved')}@example.edu` })],
    [
      'a changed password',
      (student) =>
        student.ask(
          `mutation { accountChangePassword(currentPassword: "${PASSWORD}", password: "another one") { token } }`,
        ),
    ],
    ['a day, for a reset', () => haazir.clock.advance(DAY + 1)],
  ])('are voided by %s', async (_cause, happen) => {
    const student = await member();
    const link = await linkFor(admin, student);
    await happen(student);
    expect(await redeem(haazir, link)).toBeUndefined();
  });

  test('download for those with no password, last 14 days, and show the admin who is left', async () => {
    await member({ section: 'A' });
    await importPeople(admin, [
      ['Name', 'Email', 'Section'],
      ...['A', 'A', 'B'].map((section) => ['=Asha Rao', `${unique('new')}@example.edu`, section]),
    ]);
    const rows = parse((await admin.post('/admin/users/activation-links.csv', { section: 'A' })).bytes, {
      bom: true,
      columns: true,
    });
    expect(rows).toMatchObject(
      Array(2).fill({
        Name: "'=Asha Rao",
        Section: 'A',
        Link: expect.stringMatching(/^https:\/\/attend\.example\.edu\/set-password#/),
      }),
    );
    const held = async () => (await haazir.logIn(admin.email)).ask('{ activationLinkCount(filter: {}) }');
    haazir.clock.advance(14 * DAY);
    expect(await held()).toBe(2);
    expect(await redeem(haazir, rows[0].Link.split('#')[1])).toBeDefined();
    haazir.clock.advance(1);
    expect(await held()).toBe(0);
    expect(await redeem(haazir, rows[1].Link.split('#')[1])).toBeUndefined();
    expect(
      await (await haazir.logIn(admin.email)).ask('{ users(filter: {status: notActivated}) { totalCount } }'),
    ).toEqual({ totalCount: 2 });
  });

  test('are not issued for an unconfirmed account or an admin, or by an API token, which cannot change an address either', async () => {
    expect([
      await linkFor(admin, await haazir.register('student', { collegeId: admin.collegeId })),
      await linkFor(admin, admin),
    ]).toEqual(['CONFLICT', 'NOT_FOUND']);
    const script = haazir.as(
      (await admin.ask('mutation { apiTokenCreate(input: {name: "x", readOnly: false}) { secret } }')).secret,
    );
    const student = await member();
    await expect(linkFor(script, student)).rejects.toThrow('FORBIDDEN');
    expect((await script.post('/admin/users/activation-links.csv', {})).status).toBe(403);
    expect((await edit(student, { email: 'mine@example.edu' }, script)).errors[0].extensions.code).toBe(
      'FORBIDDEN',
    );
  });
});

test('changing your password needs the present one, and logging out other devices keeps this one', async () => {
  const phone = await member();
  const laptop = await haazir.logIn(phone.email);
  expect(await phone.ask('mutation { accountLogOutOthers { count } }')).toEqual({ count: 1 });
  expect([await works(phone), await works(laptop)]).toEqual([true, false]);
  const change = (current) =>
    phone.ask(
      `mutation { accountChangePassword(currentPassword: "${current}", password: "another one") { token userErrors { field } } }`,
    );
  expect(await change('a wrong one')).toEqual({ token: null, userErrors: [{ field: 'currentPassword' }] });
  const { token } = await change(PASSWORD);
  expect([await works(phone), await works(haazir.as(token))]).toEqual([false, true]);
});

test('with no mail server, asking for a reset says whom to ask instead', async () => {
  const { userErrors } = await haazir.nobody.ask(
    'mutation { passwordResetRequest(email: "asha@example.edu") { userErrors { message } } }',
  );
  expect(userErrors[0].message).toContain("Your college's admin");
});

test("merging never moves another college's records, or gives a confirmed student's to an unconfirmed account", async () => {
  const elsewhere = await makeCollege(haazir);
  const [guest, kept, imported] = [await member(), await member(), await member({ rollNumber: '42' })];
  await guest.post('/student/classes/join', elsewhere.taught);
  const stranger = await haazir.register('student', { collegeId: admin.collegeId });

  expect([
    await admin.refusalOf('userMerge', { duplicateId: guest.id, intoId: kept.id }),
    await admin.refusalOf('userMerge', { duplicateId: imported.id, intoId: stranger.id }),
  ]).toEqual(['IN_USE', 'CONFLICT']);
  expect([await works(guest), await works(imported)]).toEqual([true, true]);
});

test('a department or section that is spelt in two letter cases is one choice', async () => {
  for (const [department, section, batch] of [
    ['ME', 'A', 2029],
    ['me', 'a', 2029],
    ['CE', 'B', 2028],
  ])
    await member({ department, section, batch });
  const { departments, sections, batches } = await admin.ask(
    '{ placements { departments sections batches } }',
  );
  expect([...departments, ...sections].map((value) => value.toUpperCase()).sort()).toEqual([
    'A',
    'B',
    'CE',
    'ME',
  ]);
  expect(batches).toEqual([2028, 2029]);
});
