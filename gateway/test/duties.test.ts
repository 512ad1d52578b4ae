import { fractionOf, inMay } from './kit/college';
import { makeDepartments } from './kit/department';
import { DAY, PASSWORD, setMarks, shared, unique } from './kit/gateway';
import { delimited, upload } from './kit/sheets';
import { subscribe } from './kit/subscribe';

const haazir = shared();
beforeEach(() => haazir.clock.set(inMay('20T16')));

const names = ({ nodes }) => nodes.map((node) => (node.student ?? node).name);
const shortage = async (caller, filter = '') =>
  names(await caller.ask(`{ shortage(filter: {${filter}}) { nodes { student { name } } } }`));
const codeOf = async (caller, query) => (await caller.graphql(query)).errors?.[0].extensions.code;

describe('a scope', () => {
  test('holds for rows, counts, searches and files, and no filter widens it', async () => {
    const { adviser, head, holder, chitra, dev, taught, civil, lecture, grant } =
      await makeDepartments(haazir);
    const mentor = await holder({ kind: 'adviser', rollNumbers: [dev.rollNumber] });
    await lecture('20T09');
    await grant([chitra, dev], 'duty', '01T09', '02T09');
    for (const [caller, own, found] of [
      [adviser, ['Asha', 'Bala'], ['Asha', 'Bala']],
      [head, ['Asha', 'Bala', 'Chitra'], ['Asha', 'Bala', 'Chitra', 'Dev']],
      [mentor, ['Dev'], ['Dev']],
    ]) {
      expect((await shortage(caller)).sort()).toEqual(own);
      expect(await caller.ask('{ users(filter: {role: student}) { totalCount nodes { name } } }')).toEqual({
        totalCount: own.length,
        nodes: own.map((name) => ({ name })),
      });
      expect(
        names(await caller.ask('{ studentSearch(search: "example") { nodes { name } } }')).sort(),
      ).toEqual(found);
      expect((await caller.ask('{ attendanceDay { studentCount } }')).studentCount).toBe(own.length);
      expect(names(await caller.ask('{ leaveRequests { nodes { student { name } } } }'))).toEqual(
        own.filter((name) => ['Chitra', 'Dev'].includes(name)),
      );
      expect((await caller.get('/office/shortage.csv')).text.match(/Asha|Bala|Chitra|Dev/g).sort()).toEqual(
        own,
      );
    }
    expect(await shortage(head, 'department: "Civil"')).toEqual([]);
    expect(await shortage(adviser, 'section: "B"')).toEqual([]);
    expect((await adviser.ask(`{ users(filter: {ids: ["${dev.id}"]}) { totalCount } }`)).totalCount).toBe(0);
    expect(
      (await head.ask(`{ classes(filter: {ids: ["${taught.id}", "${civil.id}"]}) { nodes { id } } }`)).nodes,
    ).toEqual([{ id: taught.id }]);
  });

  test("gives all of a student to those who have them, and only its own classes' part to anyone else", async () => {
    const { adviser, head, admin, member, asha, chitra, dev, civil, lecture } = await makeDepartments(haazir);
    const surveyor = await member('professor');
    await admin.act('coTeacherAdd', { classId: civil.id, input: { email: surveyor.email } });
    await lecture('20T09', [asha]);
    await lecture('20T11', [], { of: civil });
    await adviser.act('followUpAdd', { studentId: asha.id, input: { text: 'Rang home' } });
    const record = (caller, { id }) =>
      caller.ask(`{ studentRecord(id: "${id}") { shown { overall { percentage } subjects { code classes { id } } }
        days { sessions { subjectCode outcome } } followUps { nodes { text } } leaveRequests { totalCount } } }`);
    expect(await record(adviser, asha)).toMatchObject({
      shown: { overall: { percentage: 50 }, subjects: [{ code: 'CE101' }, { code: 'CS201' }] },
      days: [
        {
          sessions: [
            { subjectCode: 'CS201', outcome: 'present' },
            { subjectCode: 'CE101', outcome: 'absent' },
          ],
        },
      ],
      followUps: { nodes: [{ text: 'Rang home' }] },
    });
    await lecture('20T12', [chitra, dev]);
    expect(
      await adviser.ask(
        `{ studentRecord(id: "${asha.id}") { trend { weekOf figures { totalSessions percentage } } } }`,
      ),
    ).toEqual({ trend: [{ weekOf: '2030-05-20', figures: { totalSessions: 3, percentage: 33 } }] });
    const part = (code, count) => ({
      shown: { overall: null, subjects: [{ code }] },
      days: [{ sessions: Array(count).fill({ subjectCode: code }) }],
      followUps: null,
      leaveRequests: null,
    });
    expect(await record(surveyor, asha)).toMatchObject(part('CE101', 1));
    expect(await record(head, dev)).toMatchObject(part('CS201', 2));
    expect(await record(adviser, chitra)).toBeNull();
    // From their student's class, an adviser reaches no classmate.
    const { data } = await adviser.graphql(
      `{ studentRecord(id: "${asha.id}") { shown { subjects { classes { enrollments { nodes { student { name } } } } } } } }`,
    );
    expect(JSON.stringify(data)).not.toMatch(/Chitra|Dev/);
  });

  test("is left out of a professor's own pages and paths, and follows a renamed department", async () => {
    const { head, admin } = await makeDepartments(haazir);
    const teaching = haazir.as(head.token, { 'haazir-seat': 'teaching' });
    expect((await head.get('/prof/classes')).body.classes).toEqual([]);
    expect((await teaching.ask('{ classes { totalCount } }')).totalCount).toBe(0);
    expect(await teaching.ask('{ viewerCan }')).toContain('viewStudents');
    const { id } = (await admin.ask('{ departments { nodes { id name } } }')).nodes.find(
      ({ name }) => name === 'CSE',
    );
    await admin.act('departmentRename', { id, name: 'Computing' });
    expect(await shortage(head)).toHaveLength(3);
    expect((await head.ask('{ classes { totalCount } }')).totalCount).toBe(1);
  });
});

describe('a duty', () => {
  test('holds on its days alone, and once revoked ends at once, on a socket too', async () => {
    const { admin, professor, taught, holder, head } = await makeDepartments(haazir);
    const acting = await holder({ kind: 'exams', firstDay: '2030-05-21', lastDay: '2030-05-21' });
    const session = await haazir.newSession(professor, taught);
    const feed = await subscribe(
      haazir,
      head,
      `subscription { attendanceMarked(sessionId: "${session.id}") { presentCount } }`,
    );
    await admin.act('dutyRevoke', { id: head.dutyId });
    // The hint of the session's start may have arrived after the subscription, and been answered before the duty ended.
    const last = await feed.until(({ data }) => !data?.attendanceMarked);
    expect(JSON.stringify(last)).toContain('NOT_FOUND');
    expect(await codeOf(head, '{ shortage { totalCount } }')).toBe('FORBIDDEN');

    const outcomes = [];
    for (const time of ['20T23', '21T00', '21T23', '22T00']) {
      haazir.clock.set(inMay(time));
      outcomes.push(await codeOf(acting, '{ shortage { totalCount } }'));
    }
    expect(outcomes).toEqual(['FORBIDDEN', undefined, undefined, 'FORBIDDEN']);
  });

  test('is given only to a confirmed professor, with a scope that fits it', async () => {
    const { admin, professor, asha } = await makeDepartments(haazir);
    const stranger = await haazir.register('professor', { collegeId: admin.collegeId });
    const refusal = async (input) =>
      (await admin.attempt('dutyGrant', { input: { userId: professor.id, ...input } })).userErrors[0];
    expect(await refusal({ kind: 'head' })).toMatchObject({ field: 'department' });
    expect(await refusal({ kind: 'adviser', department: 'CSE' })).toMatchObject({ field: 'section' });
    expect(await refusal({ kind: 'office', department: 'CSE' })).toMatchObject({ code: 'INVALID_INPUT' });
    expect((await refusal({ kind: 'adviser', rollNumbers: ['X9'] })).message).toBe(
      'No student has the roll number X9.',
    );
    for (const { id } of [asha, stranger])
      expect((await refusal({ kind: 'office', userId: id })).code).toBe('CONFLICT');
  });

  test('can be imported, after a preview that gives nothing, and importing again adds none', async () => {
    const { admin, professor, asha, dev } = await makeDepartments(haazir);
    const sheet = delimited([
      ['Faculty Email', 'Duty', 'Dept', 'Section', 'Roll No', 'Until'],
      [professor.email, 'H.O.D.', 'civil', '', '', '31/05/2030'],
      [professor.name, 'Mentor', 'CSE', '', asha.rollNumber, ''],
      [professor.email, 'Mentor', '', '', dev.rollNumber, ''],
      [professor.email, 'Dean', '', '', '', ''],
      [professor.email, 'Class Adviser', 'CSE', '', '', ''],
    ]);
    const outcomes = async (query?) =>
      (await upload(admin, '/admin/duties/import', sheet, query)).body.rows.map(({ outcome }) => outcome);
    const held = async () => (await professor.ask('{ viewer { duties { name lastDay } } }')).duties;
    const first = ['created', 'created', 'created', 'skipped', 'skipped'];
    expect([await outcomes('dryRun=true'), await held()]).toEqual([first, []]);
    expect(await outcomes()).toEqual(first);
    expect(await outcomes()).toEqual(['unchanged', 'unchanged', 'unchanged', 'skipped', 'skipped']);
    expect(await held()).toEqual([
      { name: 'Adviser, 2 students', lastDay: null },
      { name: 'Head of Department, Civil', lastDay: '2030-05-31' },
    ]);
    const doubtful = [
      'Email,Duty,Dept,Class',
      ...['HOD,Civil Engg,', 'Adviser,,A', 'Office Assistant,CSE,'].map((row) => `${professor.email},${row}`),
    ];
    const { rows } = (
      await upload(admin, '/admin/duties/import', Buffer.from(doubtful.join('\n')), 'dryRun=true')
    ).body;
    expect(rows.map(({ reason }) => reason.split('.')[0])).toEqual([
      'It covers no students',
      'Covers 3 students, in every department',
      'For the whole college',
    ]);
  });
});

test("a clerk is not among the professors, and cannot reach a head's rights by a link, an address, a merge or an import", async () => {
  const { admin, member, holder, head, asha, professor, taught, lecture } = await makeDepartments(haazir);
  const totals = async () => (await admin.get('/admin/dashboard')).body.stats.totalProfessors;
  const before = await totals();
  const clerk = await holder({ kind: 'office' }, await member('professor', { teaching: false }));
  expect(await totals()).toBe(before);
  await haazir.sql('update user_account set password_hash = null where id = ?', [head.id]);

  const ids = [head.id];
  const email = `${unique('clerk')}@example.edu`;
  expect(await clerk.refusalOf('accountLinkIssue', { userId: head.id })).toBe('NOT_FOUND');
  expect((await clerk.act('activationLinksIssue', { filter: { ids } }, 'links { url }')).links).toEqual([]);
  expect((await clerk.post('/office/users/activation-links.csv', {})).text).not.toContain(head.email);
  expect(await clerk.refusalOf('userUpdate', { id: head.id, input: { name: 'Head', email } })).toBe(
    'NOT_FOUND',
  );
  expect(await clerk.refusalOf('userMerge', { duplicateId: head.id, intoId: asha.id })).toBe('NOT_FOUND');
  expect(await clerk.refusalOf('userMerge', { duplicateId: asha.id, intoId: head.id })).toBe('NOT_FOUND');
  expect((await clerk.act('usersDeactivate', { filter: { ids } }, 'count')).count).toBe(0);
  await expect(
    clerk.attempt('userCreate', { input: { name: 'Twin', email, password: PASSWORD, role: 'professor' } }),
  ).rejects.toThrow('FORBIDDEN');
  const people = [
    ['Name', 'Email', 'Role', 'Department'],
    ['Twin', email, 'Professor', ''],
    [head.name, head.email, '', 'Civil'],
  ];
  expect((await upload(clerk, '/office/users/import', delimited(people))).body.rows).toMatchObject([
    { outcome: 'skipped' },
    { outcome: 'skipped' },
  ]);

  await lecture('20T09');
  const allotment = [
    ['Subject Code', 'Subject Name', 'Professor Email', 'Department'],
    ['CS201', 'Data Structures', `${professor.email}; ${clerk.email}`, 'CSE'],
  ];
  expect((await upload(clerk, '/office/classes/import', delimited(allotment))).status).toBe(200);
  expect((await clerk.get(`/prof/classes/${taught.id}/enrollments`)).status).toBe(404);
  expect((await clerk.act('accountLinkIssue', { userId: asha.id }, 'link { url }')).link.url).toContain(
    '/set-password#',
  );
});

test('the day lists who is absent, who skipped, who stays away and who has just fallen, with the last follow-up', async () => {
  const { adviser, head, professor, taught, asha, bala, chitra, lecture, grant } =
    await makeDepartments(haazir);
  for (const day of ['06', '07', '08', '09']) await lecture(`${day}T09`, [asha, bala]);
  await lecture('15T09', [asha, chitra]);
  await lecture('16T09', [asha]);
  await lecture('17T09', [asha]);
  await grant([bala], 'duty', '16T00', '17T00');
  await lecture('20T09', [asha]);
  await lecture('20T11');
  await haazir.newSession(professor, taught);
  for (const text of ['Rang home', 'Met the parents']) {
    haazir.clock.advance(1000);
    await adviser.act('followUpAdd', { studentId: bala.id, input: { text } });
  }
  const lists = ['absentAllDay', 'cameAndSkipped', 'awayForDays', 'justFellBelow'];
  const day =
    await head.ask(`{ attendanceDay { ${lists.map((list) => `${list} { nodes { name about lastFollowUp { text } } }`)}
    sections { label studentCount cameCount belowCount } } }`);
  expect(lists.map((list) => day[list].nodes.map(({ name, about }) => `${name}: ${about}`))).toEqual([
    ['Bala: Missed all 2 sessions', 'Chitra: Missed all 2 sessions'],
    ['Asha: Came, and then missed CS201'],
    ['Bala: Away 3 days running, since 15 May 2030', 'Chitra: Away 3 days running, since 16 May 2030'],
    ['Bala: Fell below overall, and in CS201 (50%)'],
  ]);
  expect(day.absentAllDay.nodes.map(({ lastFollowUp }) => lastFollowUp)).toEqual([
    { text: 'Met the parents' },
    null,
  ]);
  expect(day.sections).toEqual([
    { label: 'CSE 2029, Section A', studentCount: 2, cameCount: 1, belowCount: 1 },
    { label: 'CSE 2029, Section B', studentCount: 1, cameCount: 0, belowCount: 1 },
  ]);
});

describe("the college's switches", () => {
  const waiting = async (caller) =>
    (await caller.ask('{ changeRequests(state: pending) { nodes { id summary reason viewerCanDecide } } }'))
      .nodes;

  test("after so many days a professor's change waits for the head, who makes it or rejects it", async () => {
    const { professor, head, taught, asha, lecture, setRules } = await makeDepartments(haazir);
    const [old, recent] = [await lecture('17T09'), await lecture('18T09')];
    await setRules({ changeWithinDays: 2 });
    expect((await setMarks(professor, recent, [asha], 'present')).userErrors).toEqual([]);
    for (const [status, reason] of [['excused'], ['present', 'She was in the lab']])
      expect((await setMarks(professor, old, [asha], status, reason)).userErrors).toEqual([
        { code: 'APPROVAL_NEEDED' },
      ]);
    haazir.clock.advance(1000);
    expect((await professor.delete(`/prof/sessions/${old.id}`)).status).toBe(409);
    expect(await fractionOf(asha, taught)).toBe('1/2');

    const [marks, deletion, ...others] = await waiting(head);
    expect(others).toEqual([]);
    expect(marks).toMatchObject({
      summary: `Marks, 17 May 2030, 9:00 am. Present: ${asha.rollNumber} Asha.`,
      reason: 'She was in the lab',
    });
    await head.act('changeRequestDecide', { id: deletion.id, approve: false });
    await head.act('changeRequestDecide', { id: marks.id, approve: true });
    expect([await fractionOf(asha, taught), await waiting(head)]).toEqual(['2/2', []]);
  });

  test('a head does not approve their own change, nor one to a locked day, and a late roll waits too', async () => {
    const { admin, professor, head, holder, taught, asha, lecture, setRules } = await makeDepartments(haazir);
    const old = await lecture('10T09');
    await holder({ kind: 'head', department: 'CSE' }, professor);
    await setRules({ changeWithinDays: 0 });
    await setMarks(professor, old, [asha], 'present');
    const [{ id, viewerCanDecide }] = await waiting(professor);
    expect(viewerCanDecide).toBe(false);
    await expect(professor.attempt('changeRequestDecide', { id, approve: true })).rejects.toThrow(
      'your own request',
    );
    await admin.act('attendanceLock', { through: '2030-05-12' });
    for (const caller of [head, admin])
      expect(await caller.refusalOf('changeRequestDecide', { id, approve: true })).toBe('LOCKED');
    await admin.act('changeRequestDecide', { id, approve: true, reason: 'By order' });

    const key = crypto.randomUUID();
    const times = { startTime: haazir.clock.in(-DAY / 60_000), endTime: haazir.clock.in(5 - DAY / 60_000) };
    const sent = await professor.act(
      'rollSubmit',
      { input: { key, classId: taught.id, ...times, absentStudentIds: [] } },
      'rollCall { state }',
    );
    expect(sent.rollCall.state).toBe('pending');
    await head.act('rollRequestDecide', { id: key, approve: true });
    expect(await fractionOf(asha, taught)).toBe('2/2');
  });

  test('when only the office creates classes, a professor is told so, and is not offered it', async () => {
    const { professor, setRules } = await makeDepartments(haazir);
    await setRules({ onlyOfficeCreatesClasses: true });
    await expect(haazir.newClass(professor)).rejects.toThrow('only the office creates classes');
    expect(await professor.ask('{ viewerCan }')).not.toContain('createClass');
  });
});
