import { succeeding } from './kit/client';
import { PASSWORD, refused, shared, typeCode, unique } from './kit/gateway';

const haazir = shared();
const addSubject = async (admin, code = unique('PH')) =>
  (await succeeding(admin.post('/admin/subjects', { name: 'Physics', code }))).subject;
const assign = async (admin, subject, professor) =>
  (await succeeding(admin.post('/admin/classes', { subjectId: subject.id, professorId: professor.id })))
    .class;

async function college() {
  const admin = await haazir.newAdmin();
  return {
    admin,
    collegeId: admin.collegeId,
    professor: await haazir.register('professor', { collegeId: admin.collegeId }),
  };
}

test('a second admin of a college, named in any case or spacing, waits until the first confirms them', async () => {
  const founder = await haazir.register('college_admin', { collegeName: 'St Marys  College' });
  const second = await haazir.register('college_admin', { collegeName: ' st marys college' });
  expect(second).toMatchObject({
    collegeId: founder.collegeId,
    collegeName: 'St Marys College',
    confirmed: false,
  });
  expect((await second.get('/admin/users')).status).toBe(403);
  expect((await founder.get('/admin/users')).body.users).toEqual([]);
  expect(await founder.ask('{ waitingAdmins { nodes { id } } }')).toEqual({ nodes: [{ id: second.id }] });

  await founder.ask(`mutation { userConfirm(id: "${second.id}") { user { id } } }`);
  expect((await second.get('/admin/users')).status).toBe(200);
  expect((await second.delete(`/admin/users/${founder.id}`)).status).toBe(404);
  expect(await second.ask(`mutation { adminDecline(id: "${founder.id}") { userErrors { code } } }`)).toEqual({
    userErrors: [{ code: 'NOT_FOUND' }],
  });
});

test('of several who name a new college at once, exactly one founds it', async () => {
  const admins = await Promise.all(
    Array.from({ length: 5 }, () => haazir.register('college_admin', { collegeName: 'Race College' })),
  );
  expect(admins.filter(({ confirmed }) => confirmed)).toHaveLength(1);
  expect(new Set(admins.map(({ collegeId }) => collegeId)).size).toBe(1);
});

test("college details are saved, and a name cannot be another college's", async () => {
  const [admin, other] = [await haazir.newAdmin(), await haazir.newAdmin()];
  const update = (input) =>
    admin.ask(
      'mutation ($input: CollegeDetailsInput!) { collegeUpdate(input: $input) { userErrors { code field } } }',
      { input },
    );
  const details = {
    name: 'Renamed College',
    code: 'RC',
    address: '1 Road\nWard 2',
    city: 'Pune',
    state: 'MH',
    pincode: '011001',
  };
  await update(details);
  expect(await update({ name: other.collegeName.toUpperCase() })).toEqual({
    userErrors: [{ code: 'ALREADY_EXISTS', field: 'name' }],
  });
  expect(await admin.ask('{ collegeDetails { name code address city state pincode } }')).toEqual(details);
});

test("typing a college's name on a class gives its admin nothing", async () => {
  const admin = await haazir.newAdmin();
  const taught = await haazir.newClass(await haazir.register('professor'), {
    collegeName: admin.collegeName,
  });
  expect((await admin.get('/admin/classes')).body.classes).toEqual([]);
  expect((await admin.delete(`/admin/classes/${taught.id}`)).status).toBe(404);
});

test("a guest shows in the class's roster and nowhere else, and cannot be deleted by that college", async () => {
  const { admin, professor } = await college();
  const guest = await haazir.enrol(await haazir.newClass(professor));
  expect((await admin.get('/admin/classes')).body.classes).toMatchObject([
    { totalEnrollments: 1, enrolledStudents: [{ _id: guest.id }] },
  ]);
  expect((await admin.get('/admin/users')).body.users).toMatchObject([{ id: professor.id }]);
  expect((await admin.delete(`/admin/users/${guest.id}`)).status).toBe(404);
});

test('an admin creates professors and students who can log in, and never an admin', async () => {
  const admin = await haazir.newAdmin();
  const account = { name: 'Asha Rao', email: 'made@example.edu', password: PASSWORD };
  expect(await admin.post('/admin/users', { ...account, role: 'college_admin' })).toMatchObject(
    refused(400, 'INVALID_INPUT'),
  );
  await succeeding(admin.post('/admin/users', { ...account, role: 'professor' }));
  expect(await (await haazir.logIn(account.email)).ask('{ viewer { confirmed college { id } } }')).toEqual({
    confirmed: true,
    college: { id: admin.collegeId },
  });
});

test('users are searched with wildcards as plain text, sorted, and paged', async () => {
  const admin = await haazir.newAdmin();
  for (const name of ['Asha', 'Bala 100%', 'Chitra'])
    await haazir.register('student', { name, collegeId: admin.collegeId });
  const list = (args) =>
    admin.ask(`{ users(${args}) { totalCount nodes { name } pageInfo { hasNextPage endCursor } } }`);
  expect((await list('filter: {search: "%"}')).nodes).toEqual([{ name: 'Bala 100%' }]);
  const first = await list('first: 2, descending: true');
  expect(first).toMatchObject({
    totalCount: 3,
    nodes: [{ name: 'Chitra' }, { name: 'Bala 100%' }],
    pageInfo: { hasNextPage: true },
  });
  expect(await list(`first: 2, descending: true, after: "${first.pageInfo.endCursor}"`)).toMatchObject({
    nodes: [{ name: 'Asha' }],
    pageInfo: { hasNextPage: false },
  });
});

test('a subject code is unique in its college, ignoring case', async () => {
  const [admin, other] = [await haazir.newAdmin(), await haazir.newAdmin()];
  await addSubject(admin, 'MA101');
  expect(await admin.post('/admin/subjects', { name: 'Maths', code: 'ma101' })).toMatchObject(
    refused(409, 'ALREADY_EXISTS'),
  );
  expect(
    (await admin.put(`/admin/subjects/${(await addSubject(admin)).id}`, { name: 'Maths', code: 'Ma101' }))
      .status,
  ).toBe(409);
  expect((await other.post('/admin/subjects', { name: 'Maths', code: 'MA101' })).status).toBe(201);
});

test('renaming a subject renames its classes, but not one that its professor has renamed', async () => {
  const { admin, professor } = await college();
  const subject = await addSubject(admin);
  const [kept, renamed] = [await assign(admin, subject, professor), await assign(admin, subject, professor)];
  await succeeding(professor.put(`/prof/classes/${kept.id}`, { ...kept, autoApprove: true }));
  await succeeding(professor.put(`/prof/classes/${renamed.id}`, { ...renamed, subjectName: 'Physics Lab' }));
  await succeeding(admin.put(`/admin/subjects/${subject.id}`, { name: 'Mechanics', code: 'ME1' }));

  const { classes } = (await admin.get('/admin/classes')).body;
  expect(classes.find(({ id }) => id === kept.id)).toMatchObject({
    subjectName: 'Mechanics',
    subjectCode: 'ME1',
    subjectId: subject.id,
  });
  expect(classes.find(({ id }) => id === renamed.id)).toMatchObject({
    subjectName: 'Physics Lab',
    subjectId: null,
  });
});

test('a subject or professor with classes cannot be deleted until the classes are', async () => {
  const { admin, professor } = await college();
  const subject = await addSubject(admin);
  const classes = [await assign(admin, subject, professor), await assign(admin, subject, professor)];
  const paths = [`/admin/subjects/${subject.id}`, `/admin/users/${professor.id}`];
  for (const path of paths)
    expect(await admin.delete(path)).toMatchObject(
      refused(409, 'IN_USE', expect.stringContaining('2 classes. Delete the classes first')),
    );
  for (const { id } of classes) await succeeding(admin.delete(`/admin/classes/${id}`));
  for (const path of paths) expect((await admin.delete(path)).status).toBe(200);
});

test('a student with marks in another college cannot be deleted', async () => {
  const [home, away] = [await college(), await college()];
  const taught = await haazir.newClass(away.professor);
  const student = await haazir.enrol(taught, { collegeId: home.collegeId });
  await succeeding(typeCode(student, await haazir.newSession(away.professor, taught)));
  expect(await home.admin.delete(`/admin/users/${student.id}`)).toMatchObject(
    refused(409, 'IN_USE', expect.stringContaining('1 attendance record ')),
  );
});

test('deleting a student says how many marks go, signs them out, and leaves an audit entry that cannot be changed', async () => {
  const { admin, professor, collegeId } = await college();
  const taught = await haazir.newClass(professor);
  const student = await haazir.enrol(taught, { collegeId, name: 'Leaving Student' });
  const session = await haazir.newSession(professor, taught);
  await succeeding(typeCode(student, session));
  expect((await admin.ask('{ users(filter: {role: student}) { nodes { markCount } } }')).nodes).toEqual([
    { markCount: 1 },
  ]);
  expect(await admin.ask(`{ class(id: "${taught.id}") { markCount } }`)).toEqual({ markCount: 1 });

  await succeeding(admin.delete(`/admin/users/${student.id}`));
  expect((await student.get('/student/classes')).status).toBe(401);
  expect(await professor.ask(`{ session(id: "${session.id}") { markCount } }`)).toEqual({ markCount: 0 });
  expect(
    await haazir.sql(
      'select action, actor_name, person_name from audit_entry where college_id = ? order by action',
      [collegeId],
    ),
  ).toEqual([
    { action: 'class.created', actor_name: professor.name, person_name: professor.name },
    { action: 'user.deleted', actor_name: admin.name, person_name: 'Leaving Student' },
  ]);
  await expect(haazir.sql('delete from audit_entry')).rejects.toThrow('append-only');
});
