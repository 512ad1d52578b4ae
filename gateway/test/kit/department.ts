import { makeCollege } from './college';

/**
 * A college with two departments. Asha and Bala are in CSE A, Chitra in CSE B, and Dev in Civil A. All four take CSE's
 * class, and Asha and Dev also take Civil's.
 */
export async function makeDepartments(haazir) {
  const college = await makeCollege(haazir);
  const { admin, professor, taught, member, student } = college;
  const civil = await haazir.newClass(professor, { subjectCode: 'CE101', subjectName: 'Surveying' });
  await admin.act('classSetLabel', { id: taught.id, input: { department: 'CSE' } });
  await admin.act('classSetLabel', { id: civil.id, input: { department: 'Civil' } });
  const seat = (name, department, section) => student(taught, { name, department, batch: 2029, section });
  const students = {
    asha: await seat('Asha', 'CSE', 'A'),
    bala: await seat('Bala', 'c.s.e.', 'a'),
    chitra: await seat('Chitra', 'CSE', 'B'),
    dev: await seat('Dev', 'Civil', 'A'),
  };
  for (const each of [students.asha, students.dev]) await each.post('/student/classes/join', civil);

  async function holder(duty, account = undefined) {
    const user = account ?? (await member('professor'));
    const granted = await admin.act('dutyGrant', { input: { userId: user.id, ...duty } }, 'duty { id }');
    return { ...user, dutyId: granted.duty.id };
  }
  return {
    ...college,
    ...students,
    civil,
    holder,
    adviser: await holder({ kind: 'adviser', department: 'cse', batch: 2029, section: 'A' }),
    head: await holder({ kind: 'head', department: 'CSE' }),
    setRules: (rules) =>
      admin.act('approvalRulesSet', {
        input: { onlyOfficeCreatesClasses: false, leaveRoutes: [], ...rules },
      }),
  };
}
