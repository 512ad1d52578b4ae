import { succeeding } from './kit/client';
import { inMay, makeCollege } from './kit/college';
import { MINUTE, refused, shared } from './kit/gateway';
import { download, importClasses, importPeople } from './kit/sheets';
import { setTripwire } from './kit/tripwire';

const haazir = shared();
beforeAll(() => setTripwire(haazir));
beforeEach(() => haazir.clock.set(inMay('20T12')));

const termsOf = async (caller) =>
  (
    await caller.ask(
      '{ terms { nodes { id name closedAt lockedThrough classCount countingRules { requiredPercentage } } } }',
    )
  ).nodes;
const newTerm = async (admin, input) => (await admin.act('termCreate', { input }, 'term { id }')).term;
const listOf = async (admin, query = '') =>
  (await download(admin, `/admin/shortage.csv?${query}`)).map(
    (row) => `${row['Roll Number']} ${row.Section} ${row.Attended}/${row['Total Sessions']} ${row.Standing}`,
  );

/** R1 has 3/4 and R2 has 1/4, in a class of a subject. */
async function taughtTerm() {
  const college = await makeCollege(haazir);
  const { admin, professor, student, lecture } = college;
  const { subject } = await succeeding(admin.post('/admin/subjects', { name: 'Physics', code: 'PH1' }));
  await admin.delete(`/admin/classes/${college.taught.id}`);
  const { class: taught } = await succeeding(
    admin.post('/admin/classes', { subjectId: subject.id, professorId: professor.id, autoApprove: true }),
  );
  const placed = { department: 'CSE', batch: 2029, section: 'A' };
  const [one, two] = [
    await student(taught, { rollNumber: 'R1', ...placed }),
    await student(taught, { rollNumber: 'R2', ...placed }),
  ];
  for (const [when, present] of [
    ['06T09', [one, two]],
    ['07T09', [one]],
    ['08T09', [one]],
    ['09T09', []],
  ])
    await lecture(when, present, { of: taught });
  return { ...college, subject, taught, one, two, term: { id: taught.termId } };
}

test('a college gets a term with its first class, under the rules that it had set, and a professor with no college has none', async () => {
  const admin = await haazir.newAdmin();
  await admin.act('collegePolicyUpdate', { input: { requiredPercentage: 80 } });
  expect(await termsOf(admin)).toEqual([]);
  const professor = await haazir.register('professor', { collegeId: admin.collegeId });
  await Promise.all([haazir.newClass(professor), haazir.newClass(professor)]);
  expect(await termsOf(admin)).toMatchObject([
    { name: 'Term from May 2030', classCount: 2, countingRules: { requiredPercentage: 80 } },
  ]);

  const alone = await haazir.lecture();
  expect([alone.taught.termId, await termsOf(alone.professor), await termsOf(alone.student)]).toEqual([
    null,
    [],
    [],
  ]);
});

test.each([
  [{ name: ' ' }, 'name', 'Term name is required'],
  [{ name: 'term from may 2030' }, 'name', 'Another term already has the name term from may 2030.'],
  [
    { name: 'Odd', firstDay: '2030-07-01', lastDay: '2030-06-30' },
    'lastDay',
    'Last day must not be before the first',
  ],
])('the term %j is refused', async (input, field, message) => {
  const { admin } = await makeCollege(haazir);
  expect((await admin.attempt('termCreate', { input })).userErrors).toMatchObject([{ field, message }]);
});

test("a closed term's lists and files are the same whatever happens later", async () => {
  const { admin, professor, member, student, grant, subject, taught, one, two, term } = await taughtTerm();
  const stranger = await haazir.register('professor', { collegeId: admin.collegeId });
  await one.post('/student/classes/join', await haazir.newClass(stranger));
  await admin.act('termClose', term);
  const read = () =>
    Promise.all([
      ...['csv', 'xlsx']
        .flatMap((form) => [
          `shortage.${form}?termId=${term.id}&section=a`,
          `classes/${taught.id}/register.${form}`,
        ])
        .map((path) => download(admin, `/admin/${path}`)),
      admin.ask(`{ placements(termId: "${term.id}") { departments batches sections } }`),
      admin.ask(
        `{ shortage(filter: { termId: "${term.id}" }) { asOf notes nodes { student { name section } } } }`,
      ),
      one.ask(
        `{ myOverall(termId: "${term.id}") { colleges { figures { attendedSessions totalSessions standing } } } }`,
      ),
    ]);
  const before = await read();
  expect(await listOf(admin, `termId=${term.id}`)).toEqual(['R1 A 3/4 Meets', 'R2 A 1/4 Below']);

  haazir.clock.set(inMay('25T12'));
  const next = await haazir.newClass(professor);
  await student(next, { section: 'A' });
  await admin.act('collegePolicyUpdate', { input: { requiredPercentage: 90, dutyLeave: 'absent' } });
  await grant([two], 'medical', '01T00', '20T00');
  await admin.act('userUpdate', {
    id: one.id,
    input: { name: 'Renamed', email: one.email, rollNumber: 'Z9', batch: 2030, section: 'B' },
  });
  await admin.act('usersDeactivate', { filter: { ids: [two.id] }, from: '2030-05-07' });
  await admin.act('userConfirm', { id: stranger.id });
  await stranger.act('accountRename', { name: 'Renamed Too' });
  await admin.act('subjectUpdate', { id: subject.id, input: { name: 'Optics', code: 'PH2' } });
  await admin.act('departmentRename', {
    ...(await admin.ask('{ departments { nodes { id } } }')).nodes[0],
    name: 'Computing',
  });
  await admin.act('termClose', { id: next.termId });
  for (const [name, args] of [
    ['classHandOver', { id: taught.id, email: (await member('professor')).email }],
    ['classDelete', { id: taught.id, reason: 'By order' }],
    ['userDelete', { id: two.id, reason: 'By order' }],
    ['userMerge', { duplicateId: two.id, intoId: one.id, reason: 'By order' }],
    ['termSetRules', { ...term, input: { requiredPercentage: 70 }, reason: 'By order' }],
    ['termLock', { ...term, through: '2030-05-10' }],
    ['termUpdate', { ...term, input: { name: 'Odd', lastDay: '2030-05-01' } }],
    ['classesRestore', { filter: { ids: [taught.id] } }],
    ['classesSetTerm', { ids: [taught.id], termId: (await newTerm(admin, { name: 'Open' })).id }],
  ])
    expect([name, await admin.refusalOf(name, args)]).toEqual([
      name,
      name === 'classHandOver' ? 'CLASS_ARCHIVED' : 'TERM_CLOSED',
    ]);
  expect(await read()).toEqual(before);
});

test('reopening needs a reason, brings back all but the classes that were archived alone, and takes in later leave', async () => {
  const { admin, professor, grant, taught, two, term } = await taughtTerm();
  const alone = await haazir.newClass(professor);
  await two.post('/student/classes/join', alone);
  await haazir.newSession(professor, alone);
  await professor.act('classesArchive', { filter: { ids: [alone.id] } });
  await admin.act('termClose', term);
  await grant([two], 'duty', '07T00', '10T00');
  expect([await listOf(admin, `termId=${term.id}`), await listOf(admin)]).toEqual([
    ['R1 A 3/4 Meets', 'R2 A 1/4 Below'],
    ['R1 A 0/0 No sessions yet', 'R2 A 0/0 No sessions yet'],
  ]);

  expect((await admin.attempt('termReopen', term)).userErrors).toMatchObject([{ field: 'reason' }]);
  await admin.act('termReopen', { ...term, reason: 'Late duty leave' });
  expect((await professor.get('/prof/classes')).body.classes).toMatchObject([{ id: taught.id }]);
  expect(await listOf(admin)).toEqual(['R1 A 3/4 Meets', 'R2 A 4/4 Meets']);
  expect((await admin.ask('{ auditEntries(action: "term.reopened") { nodes { reason } } }')).nodes).toEqual([
    { reason: 'Late duty leave' },
  ]);
});

test("an admin who archives all of a term's classes closes it, restoring them reopens it, and two such terms are not summed", async () => {
  const { admin, professor, lecture, one, term } = await taughtTerm();
  await admin.act('classesArchive', { filter: {} });
  await admin.act('collegePolicyUpdate', { input: { requiredPercentage: 90 } });
  haazir.clock.advance(MINUTE);
  const next = await haazir.newClass(professor);
  await one.post('/student/classes/join', next);
  await lecture('15T09', [], { of: next });
  await admin.act('classesArchive', { filter: {} });

  expect(await termsOf(one)).toMatchObject(
    [90, 75].map((requiredPercentage) => ({
      closedAt: expect.any(String),
      countingRules: { requiredPercentage },
    })),
  );
  expect([
    await listOf(admin, `termId=${term.id}`),
    await listOf(admin, `termId=${next.termId}`),
    await listOf(admin, 'archived=true'),
  ]).toEqual([
    ['R1 A 3/4 Meets', 'R2 A 1/4 Below'],
    ['R1 A 0/1 Below'],
    ['R1 A 3/5 Below', 'R2 A 1/4 Below'],
  ]);
  expect(await professor.refusalOf('classesRestore', { filter: { termId: term.id } })).toBe('TERM_CLOSED');
  await admin.act('classesRestore', { filter: { termId: term.id } });
  expect(await termsOf(admin)).toMatchObject([{ closedAt: expect.any(String) }, { closedAt: null }]);
});

test('open terms have their own rules and locks, released calls act on all of them, and most classes decide an overall figure', async () => {
  const { admin, professor, lecture, subject, taught, one, term } = await taughtTerm();
  await admin.act('termSetRules', { ...term, input: { requiredPercentage: 70 } });
  const late = await newTerm(admin, { name: 'Postgraduate', firstDay: '2030-06-01' });
  expect(await termsOf(admin)).toMatchObject([{ countingRules: { requiredPercentage: 70 } }, {}]);
  await admin.act('termSetRules', { ...late, input: { requiredPercentage: 85 } });
  await admin.act('termLock', { ...term, through: '2030-05-10' });
  const overall = async () => [
    (await one.ask('{ myOverall { colleges { figures { requiredPercentage } } } }')).colleges[0].figures
      .requiredPercentage,
    (await admin.ask('{ shortage { nodes { overall { requiredPercentage } } } }')).nodes[0].overall
      .requiredPercentage,
  ];
  expect(await overall()).toEqual([70, 70]);

  for (const when of ['06T11', '07T11']) {
    const { class: theirs } = await admin.act(
      'classAssign',
      { input: { subjectId: subject.id, professorId: professor.id, termId: late.id } },
      'class { id }',
    );
    await admin.act('classAddStudents', { id: theirs.id, input: { rollNumbers: ['R1'] } });
    await lecture(when, [one], { of: theirs });
  }
  await expect(lecture('06T11', [], { of: taught })).rejects.toThrow('LOCKED');
  expect(await overall()).toEqual([85, 85]);

  await admin.act('collegePolicyUpdate', { input: { requiredPercentage: 80 }, reason: 'New regulation' });
  await admin.act('attendanceLock', { through: '2030-05-15' });
  expect(await termsOf(admin)).toMatchObject(
    Array(2).fill({ lockedThrough: '2030-05-15', countingRules: { requiredPercentage: 80 } }),
  );
});

test('classes move to another term, under its rules, and the class import takes a term', async () => {
  const { admin, professor, taught, one, term } = await taughtTerm();
  const other = await newTerm(admin, { name: 'Other', firstDay: '2030-07-01' });
  await admin.act('termSetRules', { ...other, input: { requiredPercentage: 80 } });
  const sheet = [
    ['Subject Code', 'Subject Name', 'Professor Email', 'Section'],
    ['MA1', 'Maths', professor.email, 'A'],
  ];
  const outcomes = async (query) => (await importClasses(admin, sheet, query)).map(({ outcome }) => outcome);
  expect([
    await outcomes(''),
    await outcomes(`termId=${other.id}`),
    await outcomes(`termId=${other.id}`),
  ]).toEqual([['created'], ['created'], ['unchanged']]);

  await admin.act('termLock', { ...term, through: '2030-05-10' });
  expect(await admin.refusalOf('classesSetTerm', { ids: [taught.id], termId: other.id })).toBe('LOCKED');
  await admin.act('classesSetTerm', { ids: [taught.id], termId: other.id, reason: 'Wrong term' });
  expect(await listOf(admin, `termId=${other.id}`)).toEqual(['R1 A 3/4 Condonable', 'R2 A 1/4 Below']);
  expect((await one.get(`/student/classes?termId=${term.id}`)).body.classes).toMatchObject([
    { subjectCode: 'MA1' },
  ]);
  expect(await admin.refusalOf('termDelete', other)).toBe('IN_USE');
  expect(await admin.get('/admin/shortage.csv?termId=nonsense')).toMatchObject(refused(404, 'NOT_FOUND'));
});

test("a term with no class is deleted through the ledger, with a student's own requirement in it", async () => {
  const { admin, one, term } = await taughtTerm();
  const empty = await newTerm(admin, { name: 'Made by mistake' });
  await admin.act('ownRequirementSet', {
    studentId: one.id,
    termId: empty.id,
    input: { percentage: 60, ground: 'Medical board' },
  });
  await admin.act('termDelete', empty);
  expect(await termsOf(admin)).toMatchObject([term]);
  expect(await listOf(admin)).toEqual(['R1 A 3/4 Meets', 'R2 A 1/4 Below']);
});

test('closing says first what it would cut short', async () => {
  const { admin, professor, lecture, taught, two, term } = await taughtTerm();
  await two.act('correctionRequestCreate', {
    sessionId: (await lecture('10T09', [], { of: taught })).id,
    details: 'No signal',
  });
  await two.act('leaveRequestCreate', {
    input: { kind: 'duty', startTime: inMay('07T00'), endTime: inMay('08T00'), details: 'Hockey' },
  });
  await haazir.newSession(professor, taught);
  expect(await admin.ask(`{ termUnfinished(id: "${term.id}") }`)).toEqual([
    '1 correction request would stay unanswered.',
    '1 leave request still waiting would no longer count in it.',
    '1 running or scheduled session would end.',
  ]);
});

describe('starting the next term', () => {
  const COUNTS = 'term { id } classCount enrolledCount promotedCount leftCount notes';
  const cohort = (section, batch = 2029) => ({ department: 'cse', batch, section });

  async function withThreeCohorts() {
    const college = await taughtTerm();
    const { admin, member, student, taught, term } = college;
    await student(taught, { rollNumber: 'R3', ...cohort('B') });
    await student(taught, { rollNumber: 'R4', ...cohort('A', 2026) });
    await admin.act('coTeacherAdd', {
      classId: taught.id,
      input: { email: (await member('professor')).email },
    });
    await admin.act('termSetRules', { ...term, input: { condonablePercentage: 50 } });
    const input = {
      name: 'Even',
      firstDay: '2030-05-20',
      previousTermId: term.id,
      copyClasses: true,
      keepStudents: true,
      cohorts: [
        { from: cohort('A'), to: { section: 'B' } },
        { from: cohort('B'), to: { section: 'C' } },
        { from: cohort('A', 2026), leaves: true },
      ],
    };
    return { ...college, input };
  }

  test('previews, promotes, lets a batch leave and copies, leaves the old list as it was, and doubles nothing when run again', async () => {
    const { admin, member, term, input } = await withThreeCohorts();
    const before = await listOf(admin, `termId=${term.id}`);
    const counts = {
      classCount: 1,
      enrolledCount: 3,
      promotedCount: 3,
      leftCount: 1,
      notes: ['Term from May 2030 gets 19 May 2030 as its last day.'],
    };
    expect(await admin.act('termStartNext', { input, preview: true }, COUNTS)).toMatchObject({
      ...counts,
      term: null,
    });
    expect(await termsOf(admin)).toHaveLength(1);

    const { term: next, ...done } = await admin.act('termStartNext', { input }, COUNTS);
    expect(done).toMatchObject(counts);
    const fresher = await member('student', cohort('A'));
    expect(await admin.act('termStartNext', { input }, COUNTS)).toMatchObject({
      term: next,
      classCount: 0,
      enrolledCount: 0,
      promotedCount: 0,
      leftCount: 0,
    });

    expect(await listOf(admin, `termId=${term.id}`)).toEqual(before);
    expect(await listOf(admin, `termId=${next.id}`)).toEqual(
      ['R1 B', 'R2 B', 'R3 C'].map((who) => `${who} 0/0 No sessions yet`),
    );
    expect(await fresher.ask('{ viewer { section } }')).toEqual({ section: 'A' });
    expect(
      (
        await admin.ask(
          `{ classes(filter: { termId: "${next.id}" }) { nodes { coTeachers { lastDay } countingRules { condonablePercentage } } } }`,
        )
      ).nodes,
    ).toEqual([{ coTeachers: [{ lastDay: null }], countingRules: { condonablePercentage: 50 } }]);
    await admin.act('termClose', term);
    expect(await listOf(admin, `termId=${term.id}`)).toEqual(before);
  });

  test("leaves the old term's classes alone when sheets are imported afterwards", async () => {
    const { admin, professor, term, input } = await withThreeCohorts();
    const allotment = [
      ['Subject Code', 'Subject Name', 'Professor Email', 'Section'],
      ...['A', 'B', 'C'].map((section) => ['MA1', 'Maths', professor.email, section]),
    ];
    await importClasses(admin, allotment);
    await admin.act('termStartNext', { input: { ...input, copyClasses: false } });
    expect(await importClasses(admin, allotment, `termId=${term.id}`)).toMatchObject(
      Array(3).fill({ outcome: 'unchanged' }),
    );
    expect(
      await importPeople(admin, [
        ['Roll No', 'Section'],
        ['R1', 'C'],
      ]),
    ).toMatchObject([{ reason: 'New section.' }]);
  });

  test('lets no batch leave a term that is still running, unless the step closes it, and reopening it keeps them and their sections', async () => {
    const { admin, term, input } = await withThreeCohorts();
    const early = { ...input, firstDay: '2030-07-01' };
    expect((await admin.attempt('termStartNext', { input: early })).userErrors).toMatchObject([
      { field: 'closePrevious' },
    ]);
    expect(await termsOf(admin)).toHaveLength(1);
    await admin.act('termStartNext', { input: { ...early, closePrevious: true } });
    const closed = await listOf(admin, `termId=${term.id}`);
    expect(closed).toContain('R4 A 0/4 Below');
    await admin.act('termReopen', { ...term, reason: 'A late certificate' });
    expect(await listOf(admin, `termId=${term.id}`)).toEqual(closed);
  });
});

test("a student's standing in a subject with a lecture and a lab is the college's", async () => {
  const { admin, professor, lecture, taught, one } = await taughtTerm();
  const lab = await haazir.newClass(professor, { subjectCode: 'ph1' });
  await one.post('/student/classes/join', lab);
  await lecture('10T14', [], { of: lab });
  const FIGURES = '{ attendedSessions totalSessions standing mustAttend }';
  const [{ figures }] = (await admin.ask(`{ shortage { nodes { subjects { figures ${FIGURES} } } } }`))
    .nodes[0].subjects;
  expect(figures).toEqual({ attendedSessions: 3, totalSessions: 5, standing: 'below', mustAttend: 3 });
  const own = () =>
    one.ask(
      `{ myEnrollment(classId: "${taught.id}") { attendance { standing } subjectAttendance ${FIGURES} } }`,
    );
  expect(await own()).toEqual({ attendance: { standing: 'meets' }, subjectAttendance: figures });

  // The lab stays archived, and in the term's lists.
  await admin.act('classesArchive', { filter: {} });
  await admin.act('classesRestore', { filter: { ids: [taught.id] } });
  expect((await own()).subjectAttendance).toEqual(figures);
});

test('a student with no sessions reads "No sessions yet" in every file', async () => {
  const { admin, professor, student, taught } = await makeCollege(haazir);
  await student(taught);
  const none = 'No sessions yet';
  expect(await download(professor, `/prof/classes/${taught.id}/export.csv`)).toMatchObject([
    { Percentage: none },
  ]);
  for (const form of ['csv', 'xlsx']) {
    expect((await download(professor, `/prof/classes/${taught.id}/register.${form}`))[0]).toMatchObject({
      Percentage: none,
      Standing: none,
    });
    expect(await download(admin, `/admin/shortage.${form}`)).toMatchObject([
      { Percentage: none, Standing: none, 'CS201 %': none },
    ]);
  }
});
