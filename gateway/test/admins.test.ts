import { makeCollege } from './kit/college';
import { PASSWORD, refused, shared } from './kit/gateway';
import { works } from './kit/links';

const haazir = shared();

const tokenOf = async (owner) =>
  haazir.as((await owner.act('apiTokenCreate', { input: { name: 'x', readOnly: false } }, 'secret')).secret);
const applicantTo = ({ collegeName }) => haazir.register('college_admin', { collegeName });

async function twoAdmins() {
  const founder = await haazir.newAdmin();
  const second = await applicantTo(founder);
  await founder.act('userConfirm', { id: second.id });
  return [founder, second];
}

test("deactivating an admin ends their logins and tokens, keeps them in the college's list, and can be undone", async () => {
  const [leaver, stayer] = await twoAdmins();
  await applicantTo(stayer);
  const script = await tokenOf(leaver);
  const logIn = () => haazir.nobody.post('/auth/login', { email: leaver.email, password: PASSWORD });

  await stayer.act('adminSetActive', { id: leaver.id, active: false });
  expect([await works(leaver), await works(script)]).toEqual([false, false]);
  expect((await logIn()).body.code).toBe('ACCOUNT_DEACTIVATED');
  const { nodes } = await stayer.ask('{ admins { nodes { id status } } }');
  expect(Object.fromEntries(nodes.map(({ id, status }) => [id, status]))).toEqual({
    [leaver.id]: 'deactivated',
    [stayer.id]: 'active',
  });
  expect((await stayer.ask('{ auditEntries { nodes { action personName } } }')).nodes).toContainEqual({
    action: 'user.deactivated',
    personName: leaver.name,
  });

  await stayer.act('adminSetActive', { id: leaver.id, active: true });
  expect((await logIn()).status).toBe(200);
});

test('a college keeps an admin, even when two deactivate each other at once', async () => {
  const [one, other] = await twoAdmins();
  expect(await one.refusalOf('adminSetActive', { id: one.id, active: false })).toBe('CONFLICT');
  await Promise.allSettled([
    one.act('adminSetActive', { id: other.id, active: false }),
    other.act('adminSetActive', { id: one.id, active: false }),
  ]);
  expect([await works(one), await works(other)].sort()).toEqual([false, true]);
});

test('an API token confirms members, but makes no admin, removes none, and hands no record to another account', async () => {
  const { admin, member } = await makeCollege(haazir);
  const [script, applicant] = [await tokenOf(admin), await applicantTo(admin)];
  const student = await haazir.register('student', { collegeId: admin.collegeId });

  await script.act('userConfirm', { id: student.id });
  for (const [name, args] of [
    ['userConfirm', { id: applicant.id }],
    ['adminSetActive', { id: applicant.id, active: false }],
    ['userMerge', { duplicateId: student.id, intoId: (await member('student')).id }],
  ])
    await expect(script.attempt(name, args)).rejects.toThrow('FORBIDDEN');
  expect(await applicant.get('/admin/users')).toMatchObject(refused(403, 'FORBIDDEN'));
});
