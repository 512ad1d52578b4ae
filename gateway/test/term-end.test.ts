import { strFromU8, unzipSync } from 'fflate';
import { readFileSync } from 'node:fs';
import readWorkbook from 'read-excel-file/node';
import { exportFilesOf } from '../src/domain/export/files';
import { succeeding } from './kit/client';
import { inMay } from './kit/college';
import { makeDepartments } from './kit/department';
import { DAY, setMarks, shared } from './kit/gateway';
import { inboxOf } from './kit/receiver';
import { download } from './kit/sheets';

const haazir = shared();
beforeEach(() => haazir.clock.set(inMay('20T09')));

const PDF = Buffer.from('%PDF-1.1 a sample');
const LINES = '{ code attended total percentage eligibility }';

/** Of ten lectures of CS201, Asha attends seven, Bala five, and the others all. */
async function makeTerm() {
  const college = await makeDepartments(haazir);
  const { admin, asha, bala, chitra, dev, lecture, holder, taught } = college;
  const sessions = [];
  for (let n = 0; n < 10; n++)
    sessions.push(
      await lecture(`${String(n + 1).padStart(2, '0')}T09`, [
        chitra,
        dev,
        ...(n < 7 ? [asha] : []),
        ...(n < 5 ? [bala] : []),
      ]),
    );
  const { termId } = taught;
  const exams = await holder({ kind: 'exams' });
  const publish = async (input = {}, by = exams) =>
    (
      await by.act(
        'listPublish',
        { input: { termId, through: '2030-05-15', ...input } },
        'publication { id number notes }',
      )
    ).publication;
  const filesOf = ({ id }) =>
    Promise.all(
      ['csv', 'xlsx'].map(async (form) => (await admin.get(`/admin/publications/${id}.${form}`)).bytes),
    );
  async function apply(student, term = termId) {
    const input = { ground: 'medical', details: 'Typhoid' };
    return (await student.act('condonationApply', { termId: term, input }, 'condonation { id }')).condonation;
  }
  return { ...college, sessions, termId, exams, publish, filesOf, apply };
}

test('a published list locks its days and reprints byte for byte, and a correction is a new list that says what differs', async () => {
  const { admin, professor, asha, bala, chitra, dev, sessions, termId, exams, publish, filesOf } =
    await makeTerm();
  for (const through of ['2030-05-20', '2030-06-01'])
    expect(await exams.refusalOf('listPublish', { input: { termId, through } })).toBe('INVALID_INPUT');
  expect(
    await exams.refusalOf('listPublish', { input: { termId, through: '2030-05-15', department: 'Law' } }),
  ).toBe('CONFLICT');
  expect((await admin.ask('{ collegePolicy { lockedThrough } }')).lockedThrough).toBeNull();

  const first = await publish();
  const files = await filesOf(first);
  expect(first.number).toBe(1);
  expect(
    (await download(admin, `/admin/publications/${first.id}.csv`)).filter((row) => row.Name === 'Asha'),
  ).toMatchObject([
    { 'Subject Code': 'CE101', Percentage: 'No sessions yet', Eligibility: 'No sessions yet' },
    {
      'Subject Code': 'CS201',
      Attended: '7',
      'Total Sessions': '10',
      Standing: 'Condonable',
      Eligibility: 'Short',
    },
    { 'Subject Code': 'Overall', Percentage: '70' },
  ]);
  expect((await setMarks(professor, sessions[9], [asha], 'present')).userErrors).toEqual([
    { code: 'LOCKED' },
  ]);

  await setMarks(admin, sessions[9], [asha], 'present', 'Upheld');
  await admin.act('userUpdate', { id: chitra.id, input: { name: 'Renamed', email: chitra.email } });
  await admin.act('collegePolicyUpdate', { input: { condonablePercentage: 60 }, reason: 'By order' });
  await admin.act('userDelete', { id: dev.id, reason: 'Never joined' });
  haazir.clock.advance(DAY);
  const second = await publish();
  expect(second.notes).toContain('It replaces list No. 1.');
  await admin.act('termClose', { id: termId });
  expect(await filesOf(first)).toEqual(files);
  expect(
    await admin.ask(
      `{ publication(id: "${second.id}") { number previousNumber counts { students short changed } lines(only: changed) { nodes { name differences } } } }`,
    ),
  ).toEqual({
    number: 2,
    previousNumber: 1,
    counts: { students: 3, short: 1, changed: 2 },
    lines: {
      nodes: [
        {
          name: 'Asha',
          differences: 'CS201: was 7/10 Short, now 8/10 Meets; Overall: was 7/10 Short, now 8/10 Meets',
        },
        { name: 'Dev', differences: 'No longer listed' },
      ],
    },
  });
  const told = async (student) =>
    (await inboxOf(student)).filter(({ kind }) => kind === 'listPublished').length;
  expect([await told(asha), await told(bala)]).toEqual([2, 1]);
  expect((await publish({ kind: 'final' })).number).toBe(3);
});

test("a department's list is its head's to download, an adviser sees their own students in it, and a student their own lines", async () => {
  const { adviser, head, asha, dev, publish } = await makeTerm();
  const [whole, cse] = [await publish(), await publish({ department: 'c.s.e' })];
  const statusOf = async (caller, { id }) => (await caller.get(`/office/publications/${id}.csv`)).status;
  expect([await statusOf(head, cse), await statusOf(head, whole), await statusOf(adviser, cse)]).toEqual([
    200, 403, 403,
  ]);
  const seen = async (caller) =>
    (
      await caller.ask('{ publications(first: 5) { nodes { lines(first: 9) { nodes { name } } } } }')
    ).nodes.map(({ lines }) => lines.nodes.map(({ name }) => name).join());
  expect(await Promise.all([head, adviser, asha, dev].map(seen))).toEqual([
    Array(2).fill('Asha,Bala,Chitra'),
    Array(2).fill('Asha,Bala'),
    ['Asha', 'Asha'],
    ['Dev'],
  ]);
});

test('before publishing, what could make it wrong is named, and the list keeps it', async () => {
  const { professor, asha, taught, sessions, termId, exams, publish, admin } = await makeTerm();
  const check = async (through) =>
    (await exams.ask(`{ listCheck(input: {termId: "${termId}", through: "${through}"}) { text } }`)).map(
      ({ text }) => text,
    );
  expect(await check('2030-05-19')).toEqual([]);
  await haazir.newSession(professor, taught);
  await professor.act('lectureAdd', {
    classId: taught.id,
    input: { day: '2030-05-20', starts: '14:00', ends: '15:00' },
  });
  await asha.act('correctionRequestCreate', { sessionId: sessions[9].id, details: 'There' });
  await asha.act('leaveRequestCreate', {
    input: { kind: 'medical', startTime: inMay('09T00'), endTime: inMay('10T00'), details: 'Ill' },
  });
  haazir.clock.advance(DAY);
  expect(await check('2030-05-08')).toEqual([]);
  const doubts = await check('2030-05-20');
  expect(doubts).toEqual([
    '1 lecture with no attendance taken',
    '1 session that nobody marked, with everyone absent',
    '1 leave request not yet decided',
    '1 correction not yet decided',
  ]);
  expect((await publish({ through: '2030-05-20' }, admin)).notes.at(-1)).toContain(doubts.join('; '));
});

test('a final list warns of the sessions after its day, and the next final list replaces it whatever its day', async () => {
  const { exams, publish } = await makeTerm();
  const early = await publish({ kind: 'final', through: '2030-05-08' });
  expect(early.notes.at(-1)).toContain('2 sessions held after its last day, and so left out');
  const whole = await publish({ kind: 'final' });
  expect(whole.notes).toContain('It replaces list No. 1.');
  expect(whole.notes.join()).not.toContain('left out');
  await publish({ through: '2030-05-16' });
  expect((await exams.ask('{ publications { nodes { replacedByNumber } } }')).nodes).toEqual(
    [null, null, 2].map((replacedByNumber) => ({ replacedByNumber })),
  );
});

test('leave that is decided after its term has closed says, to both sides, that it does not count there', async () => {
  const { admin, asha, termId } = await makeTerm();
  const input = { kind: 'medical', startTime: inMay('09T00'), endTime: inMay('10T00'), details: 'Ill' };
  const { id } = (await asha.act('leaveRequestCreate', { input }, 'leaveRequest { id }')).leaveRequest;
  const note = async () => (await admin.ask(`{ leaveRequest(id: "${id}") { impact { note } } }`)).impact.note;
  expect(await note()).toBeNull();
  await admin.act('termClose', { id: termId });
  expect(await note()).toMatch(/^Term from May 2030 is closed/);
  await admin.act('leaveRequestDecide', { id, approve: true });
  expect((await asha.ask('{ notices { nodes { text } } }')).nodes[0].text).toContain(await note());
});

test('a promotion names the adviser who loses those students, and the list counts apart who has had no session', async () => {
  const { admin, adviser, termId, member } = await makeTerm();
  await member('student');
  expect((await admin.ask('{ shortage { standings { meets withoutSessions } } }')).standings).toEqual({
    meets: 3,
    withoutSessions: 1,
  });
  async function notesOf(section) {
    const cohorts = [{ from: { department: 'CSE', batch: 2029, section }, to: { section: 'C' } }];
    const input = { previousTermId: termId, name: 'Next', firstDay: '2030-06-01', cohorts };
    return (await admin.act('termStartNext', { input, preview: true }, 'notes')).notes.slice(1);
  }
  const { name } = await adviser.ask('{ viewer { name } }');
  expect(await notesOf('A')).toEqual([expect.stringContaining(`leave the care of ${name}, since`)]);
  expect(await notesOf('B')).toEqual([]);
});

test('a student objects until the set day, to the professor or the head, and the final list counts what is open', async () => {
  const { admin, professor, head, adviser, asha, bala, publish } = await makeTerm();
  const { id: publicationId } = await publish({ objectionsUntil: '2030-05-21' });
  const object = (student, subjectCode) =>
    student.attempt(
      'objectionCreate',
      { publicationId, input: { subjectCode, details: 'The 9th' } },
      'objection { id }',
    );
  const [{ objection }] = [
    await object(asha, 'CS201'),
    await object(asha, 'CS201'),
    await object(asha, 'Overall'),
  ];
  expect((await object(bala, 'CE101')).userErrors[0].code).toBe('NOT_FOUND');
  const waiting = async (caller) =>
    (
      await caller.ask('{ objections(state: pending) { nodes { subjectCode published viewerCanDecide } } }')
    ).nodes
      .map((each) => Object.values(each).join(' '))
      .sort();
  expect(await Promise.all([professor, head, adviser, bala].map(waiting))).toEqual([
    ['CS201 7/10 true'],
    ['CS201 7/10 true', 'Overall 7/10 true'],
    ['CS201 7/10 false', 'Overall 7/10 false'],
    [],
  ]);
  for (const staff of [professor, head])
    expect(await inboxOf(staff)).toMatchObject([{ title: 'A student objects to a published list' }]);

  await professor.act('objectionDecide', { ...objection, approve: true });
  expect(await head.refusalOf('objectionDecide', { ...objection, approve: false })).toBe('CONFLICT');
  expect((await inboxOf(asha)).map(({ title }) => title)).toContain('Your objection was upheld');
  expect(await inboxOf(admin)).toMatchObject([{ title: expect.stringContaining('needs correcting') }]);
  haazir.clock.set(inMay('22T00'));
  expect((await object(bala, 'CS201')).userErrors[0].message).toMatch(/^Objections closed on 21 May 2030/);
  expect((await publish({ kind: 'final' })).notes.at(-1)).toBe(
    'When it was published: 1 objection still open.',
  );
});

test('condonation goes by the head to the exam cell, changes eligibility and no figure, and can be capped', async () => {
  const { admin, professor, head, adviser, exams, asha, bala, termId, apply, lecture } = await makeTerm();
  const input = { ground: 'other', details: 'Please' };
  expect(await bala.refusalOf('condonationApply', { termId, input })).toBe('CONFLICT');
  const { id } = await apply(asha);
  const { certificate } = await succeeding(asha.post(`/student/condonations/${id}/certificates`, PDF));
  const opens = async (caller) => (await caller.get(`/certificates/${certificate.id}`)).status;
  expect(await Promise.all([asha, head, exams, admin, adviser, bala].map(opens))).toEqual([
    200, 200, 200, 200, 404, 404,
  ]);

  const order = { id, input: { grants: true, orderNumber: 'EX/7', feeReceipt: 'R-12' } };
  expect(await exams.refusalOf('condonationDecide', order)).toBe('CONFLICT');
  await head.act('condonationRecommend', { id, input: { recommends: true } });
  expect(await asha.refusalOf('condonationApply', { termId, input })).toBe('CONFLICT');
  await exams.act('condonationDecide', order);
  const own = () => asha.ask(`{ myEligibility(termId: "${termId}") { eligibility subjects ${LINES} } }`);
  expect(await own()).toMatchObject({
    eligibility: 'condoned',
    subjects: [{}, { attended: 7, percentage: 70, eligibility: 'condoned' }, { eligibility: 'condoned' }],
  });
  const remarks = 'Condoned in CS201, Overall by order EX/7.';
  expect([
    (await adviser.ask('{ shortage(filter: {search: "Asha"}) { nodes { remarks } } }')).nodes[0],
    await adviser.ask(`{ studentRecord(id: "${asha.id}") { remarks } }`),
    await professor.ask(`{ studentRecord(id: "${asha.id}") { remarks } }`),
  ]).toEqual([{ remarks }, { remarks }, { remarks: null }]);
  const shown = async () => ({
    letters: (await admin.ask('{ shortageLetters { letters { text } } }')).letters.map(
      ({ text }) => /Asha|Bala/.exec(text)?.[0],
    ),
    condoned: (
      await asha.ask('{ myEnrollments { nodes { condoned class { subjectCode } } } }')
    ).nodes.flatMap((each) => (each.condoned ? each.class.subjectCode : [])),
  });
  expect(await shown()).toEqual({ letters: ['Bala'], condoned: ['CS201'] });
  await lecture('11T09');
  expect((await own()).eligibility).toBe('short');
  expect(await shown()).toEqual({ letters: ['Asha', 'Bala'], condoned: [] });

  await admin.act('termClose', { id: termId });
  const next = await haazir.newClass(professor);
  await asha.post('/student/classes/join', next);
  for (const day of [12, 13, 14]) await lecture(`${day}T09`, day < 14 ? [asha] : [], { of: next });
  const again = await apply(asha, next.termId);
  expect((await exams.ask('{ condonations(waiting: true) { nodes { earlierTerms } } }')).nodes).toEqual([
    { earlierTerms: ['Term from May 2030'] },
  ]);
  await admin.act('termSetRules', { id: next.termId, input: { condonationCap: 1 } });
  expect((await admin.attempt('condonationDecide', { ...order, ...again })).userErrors[0].message).toMatch(
    /allows a student 1 condonation/,
  );
});

test('a grant follows its classes through a new code, and takes in another subject only when it is widened', async () => {
  const { admin, professor, asha, taught, civil, termId, apply, lecture, publish } = await makeTerm();
  const { id } = await apply(asha);
  const order = (more) =>
    admin.act('condonationDecide', { id, input: { grants: true, orderNumber: 'EX/7', ...more } });
  const remarks = async () => (await asha.ask(`{ myEligibility(termId: "${termId}") { remarks } }`)).remarks;
  await order();
  for (const day of [11, 12, 13]) await lecture(`${day}T09`, day < 13 ? [asha] : [], { of: civil });
  await professor.act('classUpdate', {
    id: taught.id,
    input: { subjectName: 'DS', subjectCode: 'CS202', collegeName: 'SC' },
  });
  await order({ feeReceipt: 'R-12' });
  expect(await remarks()).toBe('Condoned in CS202, Overall by order EX/7.');
  await order({ widens: true });
  const list = await publish();
  expect((await download(admin, `/admin/publications/${list.id}.csv`))[0].Remarks).toBe(
    'Condoned in CE101, CS202, Overall by order EX/7.',
  );
});

test("slabs give internal marks, a student's own requirement keeps its ground from professors, and credits may be halves", async () => {
  const { admin, professor, asha, taught, termId } = await makeTerm();
  for (const markSlabs of ['90', '90=5, 90=4', '90=3, 80=4', '101=5'])
    expect(await admin.refusalOf('termSetRules', { id: termId, input: { markSlabs } })).toBe('INVALID_INPUT');
  const { term } = await admin.act(
    'termSetRules',
    { id: termId, input: { markSlabs: '70% = 2.5, 90=5' } },
    'term { countingRules { markSlabs description } }',
  );
  expect(term.countingRules).toEqual({
    markSlabs: '90=5, 70=2.5',
    description: expect.stringContaining('Internal marks: 5 from 90%, 2.5 from 70%.'),
  });
  for (const [caller, path] of [
    [professor, `/prof/classes/${taught.id}/export.csv`],
    [admin, `/admin/classes/${taught.id}/register.csv`],
  ])
    expect((await download(caller, path)).map((row) => row['Internal Marks'])).toEqual([
      '2.5',
      '0',
      '5',
      '5',
    ]);
  expect(
    (await download(admin, '/admin/eligibility.csv?search=Asha')).map((row) => row['Internal Marks']),
  ).toEqual(['', '2.5', '']);

  await admin.act('ownRequirementSet', {
    studentId: asha.id,
    termId,
    input: { percentage: 60, ground: 'Medical board' },
  });
  const figures = '{ requiredPercentage standing ownRequirementGround }';
  expect((await asha.ask(`{ myOverall { colleges { figures ${figures} } } }`)).colleges[0].figures).toEqual({
    requiredPercentage: 60,
    standing: 'meets',
    ownRequirementGround: 'Medical board',
  });
  expect(
    (await professor.ask(`{ class(id: "${taught.id}") { report { nodes { figures ${figures} } } } }`)).report
      .nodes[0].figures,
  ).toEqual({ requiredPercentage: 60, standing: 'meets', ownRequirementGround: null });

  const answers = [];
  for (const credits of [0, 1.5, '12', 1.25, -1, 31])
    answers.push(
      (await admin.post('/admin/subjects', { name: 'Lab', code: `L${credits}`, credits })).body.subject
        ?.credits,
    );
  expect(answers).toEqual([0, 1.5, 12, undefined, undefined, undefined]);
  expect((await admin.ask('{ subjects(search: "L1.5") { nodes { credits exactCredits } } }')).nodes).toEqual([
    { credits: 2, exactCredits: 1.5 },
  ]);
});

test('each section has a sheet of its own subjects, and a statement goes month by month', async () => {
  const { admin, professor, asha, chitra, taught, sessions } = await makeTerm();
  const input = {
    startTime: '2030-04-30T23:00:00+05:30',
    endTime: '2030-04-30T23:30:00+05:30',
    presentStudentIds: [asha.id],
  };
  const { session } = await professor.act('sessionRecord', { classId: taught.id, input }, 'session { id }');
  await admin.act('userUpdate', {
    id: chitra.id,
    input: {
      name: 'Chitra',
      email: chitra.email,
      department: "A/B [very long] name of a 'department' & more",
      section: 'B',
    },
  });
  const sheets = await readWorkbook((await admin.get('/admin/sections.xlsx')).bytes);
  expect(
    sheets.map(({ sheet, data }) => [sheet, data[0].filter((heading) => heading.endsWith('%')).join()]),
  ).toEqual([
    [expect.stringMatching(/^A B very .{1,20}B$/), 'CS201 %,Overall %'],
    [expect.stringMatching(/^Civil/), 'CE101 %,CS201 %,Overall %'],
    [expect.stringMatching(/^CSE/), 'CE101 %,CS201 %,Overall %'],
    ['About', ''],
  ]);
  expect((await download(admin, '/admin/monthly.csv?search=Asha'))[1]).toMatchObject({
    'April 2030 Attended': '1',
    'April 2030 Total': '1',
    'May 2030 Attended': '7',
    'May 2030 Total': '10',
    'Adjustment to Attended': '0',
    Attended: '8',
  });
  await admin.act('termSetRules', { id: taught.termId, input: { latesPerAbsence: 2 } });
  for (const late of [session, sessions[0]]) await setMarks(professor, late, [asha], 'late');
  expect((await download(admin, '/admin/monthly.csv?search=Asha'))[1]).toMatchObject({
    'April 2030 Attended': '1',
    'May 2030 Attended': '7',
    'Adjustment to Attended': '-1',
    Attended: '7',
  });
});

const unzipped = async (caller, path) =>
  Object.fromEntries(
    Object.entries(unzipSync((await caller.get(path)).bytes)).map(([name, bytes]) => [
      name,
      strFromU8(bytes),
    ]),
  );

test("an export holds all of one college and no secret, a student's only their own, and the docs describe each file", async () => {
  const { admin, asha, bala, taught, publish, apply } = await makeTerm();
  const other = await makeDepartments(haazir);
  await publish();
  await asha.post(`/student/condonations/${(await apply(asha)).id}/certificates`, PDF);
  await admin.act('followUpAdd', { studentId: asha.id, input: { text: '=Rang home' } });
  const [whole, own] = [
    await unzipped(admin, '/admin/export.zip'),
    await unzipped(asha, '/student/export.zip'),
  ];
  const rowsIn = (csv) => csv.trim().split('\r\n').length - 1;
  expect(
    [whole, own].map((files) =>
      ['marks', 'sessions', 'enrollments', 'published_lines'].map((name) => rowsIn(files[`${name}.csv`])),
    ),
  ).toEqual([
    [32, 10, 6, 4],
    [7, 10, 2, 1],
  ]);
  expect(whole['follow_ups.csv']).toContain("'=Rang home");
  for (const files of [whole, own]) expect(Object.values(files)).toContain(PDF.toString());
  for (const hidden of ['argon2', taught.joinCode, other.asha.id, other.taught.id])
    expect(JSON.stringify(whole)).not.toContain(hidden);
  for (const hidden of [bala.id, 'Bala', 'Rang home']) expect(JSON.stringify(own)).not.toContain(hidden);

  const documented = [...readFileSync('docs/data.md', 'utf8').matchAll(/^\| `(\w+)\.csv`/gm)].map(
    ([, name]) => name,
  );
  expect(documented).toEqual(exportFilesOf({ collegeId: null }).map(({ name }) => name));
});

test('a leaver is erased only after the retention period, class totals stay, and only published lists still name them', async () => {
  const { admin, asha, taught, termId, publish, apply, filesOf } = await makeTerm();
  await asha.post(`/student/condonations/${(await apply(asha)).id}/certificates`, PDF);
  await asha.act('leaveRequestCreate', {
    input: { kind: 'medical', startTime: inMay('09T00'), endTime: inMay('10T00'), details: 'Typhoid' },
  });
  await admin.act('guardianSave', {
    studentId: asha.id,
    input: { name: 'Mother of Asha', phone: '9876543210' },
  });
  const list = await publish();
  await admin.act('termClose', { id: termId });
  await admin.act('usersDeactivate', { filter: { ids: [asha.id] } });
  const totals = () =>
    admin.ask(`{ class(id: "${taught.id}") { report { overall { attendedSessions totalSessions } } } }`);
  const [before, files] = [await totals(), await filesOf(list)];

  const erase = () => admin.refusalOf('leaversErase', { ids: [asha.id] });
  expect(await erase()).toBe('CONFLICT');
  await admin.act('retentionSet', { months: 1 });
  expect(await erase()).toBe('CONFLICT');
  for (let week = 0; week < 6; week++) await Promise.resolve(haazir.clock.advance(6 * DAY)).then(totals);
  expect((await admin.ask('{ erasableLeavers { nodes { name } } }')).nodes).toEqual([{ name: 'Asha' }]);
  expect(await erase()).toBeUndefined();
  expect([await totals(), await filesOf(list)]).toEqual([before, files]);

  const naming = [];
  for (const { tablename: table } of await haazir.sql(
    `select tablename from pg_tables where schemaname = 'public'`,
  )) {
    const rows = await haazir.sql(`select from ${table} t where t::text ~ ? and t::text ~ ?`, [
      `Asha|Typhoid|${asha.email}|${asha.rollNumber}\\M`,
      `${asha.id}|${admin.id}|${admin.collegeId}`,
    ]);
    if (rows.length > 0) naming.push(table);
  }
  expect(naming).toEqual(['publication_line']);
  expect(
    Object.keys(await unzipped(admin, '/admin/export.zip')).filter((name) => name.includes('/')),
  ).toEqual([]);
  expect((await admin.act('usersReactivate', { filter: { ids: [asha.id] } }, 'count')).count).toBe(0);
  await expect(haazir.sql(`update audit_entry set reason = 'x'`)).rejects.toThrow('append-only');
});
