import { fractionOf, inMay, makeCollege } from './kit/college';
import { DAY, MINUTE, scan, shared } from './kit/gateway';
import { importFigures } from './kit/sheets';

const haazir = shared();
beforeEach(() => haazir.clock.set(inMay('20T09')));

const SESSION = 'session { id running startTime endTime periods justEndedSession { id } }';
const tap = async (professor, { id }) =>
  (await professor.act('sessionResumeOrStart', { classId: id }, SESSION)).session;
const schedule = (professor, taught, from, until, fields = {}) =>
  haazir.newSession(professor, taught, {
    startTime: haazir.clock.in(from),
    endTime: haazir.clock.in(until),
    ...fields,
  });

describe('one tap beside a scheduled session', () => {
  test('starts it early, so there is one session', async () => {
    const { professor, student, taught } = await makeCollege(haazir);
    const asha = await student(taught);
    const scheduled = await schedule(professor, taught, 2, 52);
    expect(await tap(professor, taught)).toMatchObject({
      id: scheduled.id,
      running: true,
      endTime: haazir.clock.in(52),
    });
    await scan(asha, scheduled);
    haazir.clock.advance(60 * MINUTE);
    expect(await fractionOf(asha, taught)).toBe('1/1');
  });

  test("leaves tomorrow's alone, and does not copy its length or periods", async () => {
    const { professor, taught } = await makeCollege(haazir);
    const tomorrow = await schedule(professor, taught, 24 * 60, 27 * 60, { periods: 3 });
    const started = await tap(professor, taught);
    expect(started).toMatchObject({ endTime: haazir.clock.in(10), periods: 1 });
    expect(started.id).not.toBe(tomorrow.id);
  });

  test('offers to reopen the session that ended last, and never one that was not held', async () => {
    const { professor, taught } = await makeCollege(haazir);
    const long = await schedule(professor, taught, 0, 8);
    await schedule(professor, taught, 1, 3);
    const cancelled = await schedule(professor, taught, 24 * 60, 25 * 60);
    haazir.clock.advance(9 * MINUTE);
    await professor.act('sessionEnd', { id: cancelled.id });
    expect((await tap(professor, taught)).justEndedSession).toEqual({ id: long.id });
  });
});

test('a paper record with nobody present is not flagged as empty', async () => {
  const { professor, student, taught, lecture } = await makeCollege(haazir);
  await student(taught);
  await lecture('19T09');
  const forgotten = await schedule(professor, taught, 0, 5);
  haazir.clock.advance(6 * MINUTE);
  expect(await professor.ask(`{ class(id: "${taught.id}") { emptySessions { id } } }`)).toEqual({
    emptySessions: [{ id: forgotten.id }],
  });
});

describe('a substitute', () => {
  async function cover(days) {
    const college = await makeCollege(haazir);
    const asha = await college.student(college.taught);
    const [old, morning] = [await college.lecture('07T09'), await college.lecture('20T07')];
    const substitute = await college.member('professor');
    await college.professor.act('coTeacherAdd', {
      classId: college.taught.id,
      input: { email: substitute.email, ...days },
    });
    async function attempt(call) {
      const { data, errors } = await substitute.graphql(
        `mutation { result: ${call} { userErrors { code } } }`,
      );
      return errors?.[0].extensions.code ?? data.result.userErrors[0]?.code ?? 'ok';
    }
    const changes = ({ id }) => [
      `marksSet(sessionId: "${id}", input: { studentIds: ["${asha.id}"], status: absent })`,
      `marksClear(sessionId: "${id}", studentIds: ["${asha.id}"])`,
      `sessionSetPeriods(id: "${id}", periods: 2)`,
      `sessionRedate(id: "${id}", startTime: "${inMay('20T06')}")`,
    ];
    return { ...college, asha, old, morning, substitute, attempt, changes };
  }

  test('changes the sessions of their own day, and no others', async () => {
    const { taught, asha, old, morning, attempt, changes } = await cover({ lastDay: '2030-05-20' });
    const asked = await asha.act(
      'correctionRequestCreate',
      { sessionId: old.id, details: 'There' },
      'correctionRequest { id }',
    );
    const times = (day) => `startTime: "${inMay(day)}", endTime: "${inMay(day, '30')}"`;
    for (const call of [
      ...changes(old),
      `correctionRequestDecide(id: "${asked.correctionRequest.id}", approve: true)`,
      `sessionRedate(id: "${morning.id}", startTime: "${inMay('19T06')}")`,
      `sessionRecord(classId: "${taught.id}", input: { ${times('19T09')}, presentStudentIds: [] })`,
      `sessionStart(classId: "${taught.id}", input: { ${times('21T09')} })`,
    ])
      expect([call, await attempt(call)]).toEqual([call, 'FORBIDDEN']);
    for (const call of changes(morning)) expect([call, await attempt(call)]).toEqual([call, 'ok']);
  });

  test('deletes only what they took', async () => {
    const { taught, old, morning, substitute } = await cover({ lastDay: '2030-05-20' });
    const own = await tap(substitute, taught);
    const { sessions } = await substitute.ask(
      `{ class(id: "${taught.id}") { sessions { nodes { viewerCanChange viewerCanDelete } } } }`,
    );
    expect(sessions.nodes.map(Object.values)).toEqual([
      [true, true],
      [true, false],
      [false, false],
    ]);
    const statuses = [];
    for (const { id } of [old, morning, own])
      statuses.push((await substitute.delete(`/prof/sessions/${id}`)).status);
    expect(statuses).toEqual([403, 403, 200]);
  });

  test('may be given an earlier first day, and a co-teacher with no last day has every day', async () => {
    for (const days of [{ firstDay: '2030-05-07', lastDay: '2030-05-20' }, {}]) {
      const { old, attempt, changes } = await cover(days);
      expect(await attempt(changes(old)[0])).toBe('ok');
    }
  });
});

describe('rosters', () => {
  test('two sections of one subject split into four closed lab classes, and splitting again adds none', async () => {
    const { professor, student, taught } = await makeCollege(haazir);
    const sections = [taught, await haazir.newClass(professor)];
    for (const section of sections) for (const group of ['G1', 'G2']) await student(section, { group });
    for (const { id } of [...sections, ...sections]) await professor.act('classSplit', { id });
    const { nodes } = await professor.ask('{ classes { nodes { group studentCount joiningOpen } } }');
    expect(
      nodes.filter(({ group }) => group).map(({ studentCount, joiningOpen }) => [studentCount, joiningOpen]),
    ).toEqual(Array(4).fill([1, false]));
  });

  test('adding a section again leaves out a removed student and names them; their roll number brings them back', async () => {
    const { professor, student, taught } = await makeCollege(haazir);
    const asha = await student(taught, { section: 'A' });
    await professor.act('enrollmentRemove', { id: asha.enrollmentId });
    const add = (input) => professor.act('classAddStudents', { id: taught.id, input }, 'addedCount leftOut');
    expect(await add({ section: 'A' })).toMatchObject({ addedCount: 0, leftOut: [asha.name] });
    expect(await add({ section: 'A', rollNumbers: [asha.rollNumber] })).toMatchObject({
      addedCount: 1,
      leftOut: [],
    });
  });

  test('a rejected student is told for a week, or until they ask again', async () => {
    const professor = await haazir.register('professor');
    const taught = await haazir.newClass(professor, { autoApprove: false });
    const session = await haazir.newSession(professor, taught);
    const [asha, ravi] = [await haazir.enrol(taught), await haazir.enrol(taught)];
    const fate = () => asha.ask(`{ myScan(qrToken: "${session.qrLink}") { mark held rejected } }`);
    const told = (student) => student.ask('{ myRejectedJoins { className scanCount } }');
    await scan(asha, session);
    expect(await fate()).toEqual({ mark: null, held: true, rejected: false });
    for (const { enrollmentId } of [asha, ravi])
      await professor.act('enrollmentReject', { id: enrollmentId });
    expect(await fate()).toEqual({ mark: null, held: false, rejected: true });
    expect(await told(asha)).toEqual([{ className: 'Data Structures', scanCount: 1 }]);
    await asha.post('/student/classes/join', taught);
    expect([await told(asha), await fate()]).toEqual([[], { mark: null, held: false, rejected: false }]);
    expect(await told(ravi)).toHaveLength(1);
    haazir.clock.advance(7 * DAY + 1);
    expect(await told(await haazir.logIn(ravi.email))).toEqual([]);
  });
});

describe('a form saved after someone else has', () => {
  test('keeps an extension of the session', async () => {
    const { professor, taught } = await makeCollege(haazir);
    const { id, startTime, endTime } = await schedule(professor, taught, 0, 10);
    await professor.act('sessionExtend', { id, minutes: 5 });
    const input = { startTime, endTime, description: 'Trees' };
    const { session } = await professor.act(
      'sessionUpdate',
      { id, input, only: ['description'] },
      'session { endTime description }',
    );
    expect(session).toEqual({ endTime: haazir.clock.in(15), description: 'Trees' });
  });

  test('changes only the fields that it names, in every update that replaces', async () => {
    const { admin, professor, taught, member } = await makeCollege(haazir);
    const asha = await member('student');
    const { subject } = (await admin.post('/admin/subjects', { name: 'Physics', code: 'PH1' })).body;
    const updates = [
      [
        admin,
        'collegeUpdate',
        undefined,
        'collegeDetails',
        { name: admin.collegeName },
        { city: 'Pune' },
        { code: 'P1' },
      ],
      [
        admin,
        'subjectUpdate',
        subject.id,
        'subject',
        { name: 'Physics', code: 'PH1' },
        { description: 'Waves' },
        { name: 'Optics' },
      ],
      [
        admin,
        'userUpdate',
        asha.id,
        'user',
        { name: asha.name, email: asha.email },
        { rollNumber: '7' },
        { section: 'B' },
      ],
      [professor, 'classSetLabel', taught.id, 'class', {}, { section: 'A' }, { batch: 2029 }],
      [
        professor,
        'classUpdate',
        taught.id,
        'class',
        { subjectName: 'DS', subjectCode: 'CS1', collegeName: 'SC' },
        { subjectCode: 'CS2' },
        { subjectName: 'Trees' },
      ],
    ];
    for (const [caller, name, id, result, shown, first, second] of updates) {
      await caller.act(name, { id, input: { ...shown, ...first } });
      const both = { ...first, ...second };
      const saved = await caller.act(
        name,
        { id, input: { ...shown, ...second }, only: Object.keys(second) },
        `${result} { ${Object.keys(both)} }`,
      );
      expect(saved[result]).toEqual(both);
      expect(await caller.refusalOf(name, { id, input: shown, only: ['id'] })).toBe('INVALID_INPUT');
    }
  });
});

describe("the admin's records", () => {
  test('a merge keeps Count From', async () => {
    const { admin, student, taught, lecture } = await makeCollege(haazir);
    const [duplicate, kept] = [await student(taught), await student(taught)];
    await lecture('07T09');
    await lecture('14T09', [duplicate]);
    await admin.act('enrollmentSetFirstCountedDay', {
      id: duplicate.enrollmentId,
      firstCountedDay: '2030-05-10',
    });
    await admin.act('userMerge', { duplicateId: duplicate.id, intoId: kept.id });
    expect(await fractionOf(kept, taught)).toBe('1/1');
  });

  test('what a deletion would remove includes figures brought forward', async () => {
    const { admin, student, taught } = await makeCollege(haazir);
    const asha = await student(taught);
    await importFigures(
      admin,
      [
        ['Roll No', 'Held', 'Attended'],
        [asha.rollNumber, 30, 18],
      ],
      `classId=${taught.id}&asOf=2030-05-01`,
    );
    const { data } = await admin.graphql(
      `{ users(filter: { role: student }) { nodes { broughtForwardCount } } class(id: "${taught.id}") { broughtForwardCount } }`,
    );
    expect(data).toEqual({
      users: { nodes: [{ broughtForwardCount: 1 }] },
      class: { broughtForwardCount: 1 },
    });
  });

  test('the audit trail has subjects and college details, and finds the names that it shows', async () => {
    const { admin, professor, taught, member } = await makeCollege(haazir);
    const { subject } = (await admin.post('/admin/subjects', { name: 'Physics', code: 'PH1' })).body;
    await admin.put(`/admin/subjects/${subject.id}`, { name: 'Optics', code: 'PH1' });
    await admin.act('collegeUpdate', { input: { name: admin.collegeName, city: 'Pune' } });
    await admin.act('classHandOver', { id: taught.id, email: (await member('professor')).email });
    const trail = async (filter) =>
      (await admin.ask(`{ auditEntries(${filter}) { nodes { action newValue } } }`)).nodes;
    expect((await trail('class: "physics"')).map(({ action }) => action).sort()).toEqual([
      'subject.created',
      'subject.updated',
    ]);
    expect(await trail('action: "college.updated"')).toMatchObject([{ newValue: 'Pune' }]);
    expect(await trail(`person: "${professor.name}", action: "class.handed_over"`)).toHaveLength(1);
  });
});
