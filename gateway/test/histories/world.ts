import { randomUUID } from 'node:crypto';
import { inMay, makeCollege } from '../kit/college';
import { DAY, setMarks, unique } from '../kit/gateway';
import { delimited, importFigures, upload } from '../kit/sheets';
import { byId, dayOf, readFacts } from './facts';

/** A college some days into its term and locked through the 17th, with a closed term and a little of everything in it. */
export async function makeWorld(haazir) {
  haazir.clock.set(inMay('14T08'));
  const tick = () => haazir.clock.advance(1000);
  const { admin, professor, member, student, taught, lecture, grant } = await makeCollege(haazir);
  const [{ id: collegeId }] = await haazir.sql('select college_id as id from user_account where id = ?', [
    admin.id,
  ]);
  const named = (prefix) => ({ email: `${prefix}.${unique('')}@example.edu` });
  const stranger = await haazir.register('professor', { collegeId, ...named('stranger') });
  const colleague = await member('professor', { ...named('colleague'), department: 'Maths' });
  const { subject } = await admin.act(
    'subjectCreate',
    { input: { name: 'Mathematics', code: 'MA1' } },
    'subject { id }',
  );
  tick();
  const { class: assigned } = await admin.act(
    'classAssign',
    { input: { subjectId: subject.id, professorId: colleague.id } },
    'class { id joinCode }',
  );
  tick();
  const unvouched = await haazir.newClass(stranger, { subjectCode: 'MA1' });
  const students = [];
  for (const n of [1, 2, 3])
    students.push(
      await student(taught, {
        ...named(`student${n}`),
        rollNumber: `R${n}`,
        department: 'CSE',
        section: 'A',
        group: 'G1',
      }),
    );
  await admin.act('classAddStudents', { id: assigned.id, input: { rollNumbers: ['R1', 'R2'] } });
  await students[2].post('/student/classes/join', unvouched);
  const duplicate = await haazir.register('student', { collegeId, ...named('duplicate') });
  await colleague.act('coTeacherAdd', { classId: assigned.id, input: { email: professor.email } });
  for (const waiting of [duplicate, students[2]]) await waiting.post('/student/classes/join', assigned);
  const { leaveRequest } = await duplicate.act(
    'leaveRequestCreate',
    { input: { kind: 'duty', startTime: inMay('15T00'), endTime: inMay('17T00'), details: 'Away' } },
    'leaveRequest { id }',
  );
  await admin.act('leaveRequestDecide', { ...leaveRequest, approve: true });

  haazir.clock.set(inMay('20T09'));
  await setMarks(professor, await lecture('15T09', [students[0]]), [students[1]], 'late');
  await lecture('17T09', students.slice(1), { periods: 2 });
  const yesterday = await lecture('19T09');
  for (const [teacher, { id }] of [
    [colleague, assigned],
    [stranger, unvouched],
  ]) {
    tick();
    await teacher.act('sessionRecord', {
      classId: id,
      input: { startTime: inMay('16T11'), endTime: inMay('16T12'), presentStudentIds: [] },
    });
  }
  await grant([students[0]], 'medical', '17T00', '20T00');
  await importFigures(
    admin,
    [
      ['Roll No', 'Held', 'Attended'],
      ['R2', 6, 5],
    ],
    `classId=${assigned.id}&asOf=2030-05-14`,
  );
  tick();
  const other = await haazir.newClass(professor);
  for (const [{ id }, section] of [
    [taught, 'A'],
    [other, 'B'],
  ])
    await admin.act('classSetLabel', { id, input: { section } });
  await lecture('16T09', [], { of: other });
  await lecture('19T14', [], { of: other });
  for (const { id } of [taught, other, assigned])
    for (const day of ['Monday', 'Friday'])
      await admin.act('slotCreate', {
        classId: id,
        input: { day, starts: '09:00', ends: '10:00', periods: 2, from: '2030-05-14' },
      });
  await admin.act('enrollmentMove', { id: students[1].enrollmentId, classId: other.id, from: '2030-05-18' });

  tick();
  const past = (
    await admin.act(
      'termCreate',
      { input: { name: 'Past', firstDay: '2030-01-01', lastDay: '2030-05-16' } },
      'term { id }',
    )
  ).term;
  const { class: over } = await admin.act(
    'classAssign',
    { input: { subjectId: subject.id, professorId: stranger.id, termId: past.id } },
    'class { id }',
  );
  tick();
  const { class: ended } = await admin.act(
    'classAssign',
    { input: { subjectId: subject.id, professorId: professor.id, termId: past.id } },
    'class { id }',
  );
  for (const { id } of [over, ended])
    await admin.act('classAddStudents', { id, input: { rollNumbers: ['R1'] } });
  for (const when of ['15T14', '17T14', '18T14']) await lecture(when, [], { of: ended });
  await admin.act('termClose', past);
  await admin.act('attendanceLock', { through: '2030-05-17' });
  // One roll disagrees with the paper before it, and one waits for its locked day.
  await lecture('18T11', [students[0]]);
  for (const when of ['18T11', '16T15']) {
    tick();
    const times = { startTime: inMay(when), endTime: inMay(when, '05') };
    await professor.act('rollSubmit', {
      input: { key: randomUUID(), classId: taught.id, ...times, absentStudentIds: [students[0].id] },
    });
  }
  await admin.act('dutyGrant', { input: { userId: colleague.id, kind: 'head', department: 'CSE' } });
  const allowDays = (changeWithinDays) =>
    admin.act('approvalRulesSet', {
      input: { changeWithinDays, onlyOfficeCreatesClasses: false, leaveRoutes: [] },
    });
  await allowDays(0);
  await setMarks(professor, yesterday, [students[2]], 'present');
  await allowDays(null);
  const outsiders = await makeCollege(haazir);

  const as = (user) => (user ? haazir.as(user.id) : haazir.nobody);

  /** The facts, and a login for whoever may have one: their id serves as the token. */
  async function look() {
    await haazir.sql(
      `insert into access_token (id, created_at, user_id, hash, kind, read_only, last_used_at)
       select gen_random_uuid(), ?, id, encode(sha256(id::text::bytea), 'hex'), 'login', false, ?
       from user_account where college_id = ? and deactivated_at is null on conflict do nothing`,
      [haazir.clock.now(), haazir.clock.now(), collegeId],
    );
    const facts = await readFacts(haazir, collegeId);
    const [from, to] = [-5, 2].map((days) => dayOf(+facts.now + days * DAY));
    const { nodes } = await admin.ask(
      `{ lectures(from: "${from}", to: "${to}", first: 500) { nodes { id day state startTime endTime session { id } class { id } } } }`,
    );
    const order = (lecture) =>
      `${lecture.startTime} ${facts.classes.findIndex(({ id }) => id === lecture.class.id)} ${lecture.endTime}`;
    const lectures = nodes
      .sort((one, other) => order(one).localeCompare(order(other)))
      .map((each) => ({ ...each, class_id: each.class.id }));
    return { ...facts, lectures };
  }

  async function codesOf(facts, session) {
    const teacher = byId(facts.users, byId(facts.classes, session.class_id).professor_id);
    const { sessions = [] } = (await as(teacher).get(`/prof/classes/${session.class_id}/sessions`)).body;
    return byId(sessions, session.id) ?? { qrLink: 'none', passCode: '000000' };
  }

  /** The code that it was refused with, if it was. A failure of the server's is thrown. */
  async function send(caller, name, { rows, ...args }) {
    if (rows) {
      const { status, body, text } = await upload(caller, name, delimited(rows), new URLSearchParams(args));
      if (status >= 500) throw new Error(text);
      return body.code;
    }
    return caller.refusalOf(name, args).catch((error) => {
      const [refusal] = /FORBIDDEN|UNAUTHENTICATED/.exec(error.message) ?? [];
      if (!refusal) throw new Error(`${name}: ${error.message} ${haazir.logs.at(-2)}`, { cause: error });
      return refusal;
    });
  }

  return { closed: new Map(), haazir, admin, outsiders, as, look, codesOf, send };
}
