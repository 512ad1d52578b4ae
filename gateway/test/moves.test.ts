import { succeeding } from './kit/client';
import { fractionOf, inMay, makeCollege, reportOf } from './kit/college';
import { MINUTE, setMarks, shared, typeCode } from './kit/gateway';
import { download, importClasses, importPeople } from './kit/sheets';

const haazir = shared();
beforeEach(() => haazir.clock.set(inMay('20T12')));

const shortageOf = async (admin, query = '') =>
  (await download(admin, `/admin/shortage.csv?${query}`)).map(
    (row) => `${row.Attended}/${row['Total Sessions']}`,
  );
const registerOf = async (professor, { id }) =>
  (await professor.ask(`{ class(id: "${id}") { register { nodes { outcomes } } } }`)).register.nodes.map(
    ({ outcomes }) => outcomes.map((outcome) => outcome?.[0] ?? '.').join(''),
  );

/** Two sections of one subject, and a student of A. */
async function twoSections() {
  const college = await makeCollege(haazir);
  const { admin, professor, student, taught: a } = college;
  const b = await haazir.newClass(professor);
  for (const [{ id }, section] of [
    [a, 'A'],
    [b, 'B'],
  ])
    await admin.act('classSetLabel', { id, input: { section } });
  const mover = await student(a, { rollNumber: 'R1', section: 'A' });
  const move = async (id, { id: classId }, more = {}) =>
    (await admin.act('enrollmentMove', { id, classId, ...more }, 'enrollment { id }')).enrollment.id;
  return { ...college, a, b, mover, move };
}

/** She has 8/10 in A, missing the 2nd and 3rd. B met on the same days. */
async function eightOfTen() {
  const college = await twoSections();
  const { lecture, mover, b } = college;
  const sessions = [];
  for (let day = 1; day <= 10; day++) {
    const date = String(day).padStart(2, '0');
    sessions.push(await lecture(`${date}T09`, day === 2 || day === 3 ? [] : [mover]));
    await lecture(`${date}T11`, [], { of: b });
  }
  return { ...college, sessions };
}

test('8/10 in one section and then 5/5 in another is 13/15, itemised, and dates, leave and corrections still reach the ten', async () => {
  const { admin, professor, lecture, grant, a, b, mover, move, sessions } = await eightOfTen();
  const { correctionRequest } = await mover.act(
    'correctionRequestCreate',
    { sessionId: sessions[1].id, details: 'No signal' },
    'correctionRequest { id }',
  );
  await move(mover.enrollmentId, b, { from: '2030-05-11' });
  for (const day of [11, 12, 13, 14, 15]) {
    await lecture(`${day}T09`);
    await lecture(`${day}T11`, [mover], { of: b });
  }

  expect(
    await mover.ask(
      `{ myEnrollment(classId: "${b.id}") { attendance { attendedSessions totalSessions broughtTotal earlierClasses { className attendedSessions totalSessions } } history { totalCount } } }`,
    ),
  ).toEqual({
    attendance: {
      attendedSessions: 13,
      totalSessions: 15,
      broughtTotal: 0,
      earlierClasses: [{ className: 'Data Structures (Section A)', attendedSessions: 8, totalSessions: 10 }],
    },
    history: { totalCount: 15 },
  });
  expect([
    await shortageOf(admin),
    await shortageOf(admin, 'to=2030-05-05'),
    await shortageOf(admin, 'from=2030-05-09'),
  ]).toEqual([['13/15'], ['3/5'], ['7/7']]);
  expect([await registerOf(professor, a), await registerOf(professor, b)]).toEqual([
    ['paappppppp.....'],
    ['..........ppppp'],
  ]);
  expect([
    (await reportOf(professor, a)).length,
    (await reportOf(professor, a, 'to=2030-05-10')).length,
  ]).toEqual([0, 1]);
  expect([
    (await download(professor, `/prof/classes/${a.id}/register.csv`))[0].Notes,
    (await download(professor, `/prof/classes/${b.id}/export.csv`))[0].Notes,
  ]).toEqual(['Moved to another class on 11 May 2030.', 'Includes 8/10 from Data Structures (Section A).']);

  expect((await professor.ask('{ correctionRequests(state: pending) { nodes { id } } }')).nodes).toEqual([
    correctionRequest,
  ]);
  await professor.act('correctionRequestDecide', { ...correctionRequest, approve: true });
  expect(await fractionOf(mover, b)).toBe('14/15');
  await setMarks(professor, sessions[1], [mover], 'absent');
  await grant([mover], 'duty', '02T00', '04T00');
  expect([await fractionOf(mover, b), await shortageOf(admin, 'to=2030-05-10')]).toEqual([
    '15/15',
    ['10/10'],
  ]);
});

test('a move works for someone who is in both classes, can be back-dated, and is undone by moving back from the same day', async () => {
  const { admin, a, b, mover, move } = await eightOfTen();
  await mover.post('/student/classes/join', b);
  expect(await shortageOf(admin)).toEqual(['8/20']);
  const moved = await move(mover.enrollmentId, b, { from: '2030-05-09' });
  // On the day of the move, the session that she came to in A still counts.
  expect(await shortageOf(admin)).toEqual(['7/11']);
  await move(moved, a, { from: '2030-05-09' });
  expect([await shortageOf(admin), (await mover.get('/student/classes')).body.classes.length]).toEqual([
    ['8/10'],
    1,
  ]);
});

test('a move needs a reason only if it reaches a locked day, and is refused for a day to come or another term', async () => {
  const { admin, professor, b, mover, move } = await eightOfTen();
  await admin.act('attendanceLock', { through: '2030-05-05' });
  const refusal = (more) =>
    admin.refusalOf('enrollmentMove', { id: mover.enrollmentId, classId: b.id, ...more });
  const elsewhere = await haazir.newClass(professor);
  const { term } = await admin.act(
    'termCreate',
    { input: { name: 'Other', firstDay: '2031-01-01' } },
    'term { id }',
  );
  await admin.act('classesSetTerm', { ids: [elsewhere.id], termId: term.id });
  expect([
    await refusal({ from: '2030-05-05' }),
    await refusal({ from: '2030-05-21' }),
    await refusal({ classId: elsewhere.id }),
  ]).toEqual(['LOCKED', 'INVALID_INPUT', 'CONFLICT']);

  await move(mover.enrollmentId, b, { from: '2030-05-06' });
  expect(await shortageOf(admin, 'to=2030-05-05')).toEqual(['3/5']);
  expect(await admin.refusalOf('classesSetTerm', { ids: [b.id], termId: term.id, reason: 'By order' })).toBe(
    'CONFLICT',
  );
});

test.each([undefined, '2030-05-20'])(
  "a change of lab group at noon counts each of the day's labs once, where she was due (from: %s)",
  async (from) => {
    const { professor, lecture, a, b, mover, move } = await twoSections();
    await lecture('20T09', [mover]);
    await lecture('20T10', [], { of: b });
    await move(mover.enrollmentId, b, { from });
    haazir.clock.set(inMay('20T17'));
    await lecture('20T14');
    await lecture('20T15', [], { of: b });
    expect([
      await registerOf(professor, a),
      await registerOf(professor, b),
      await fractionOf(mover, b),
    ]).toEqual([['p.'], ['.a'], '1/2']);
  },
);

test.each([
  ['old', ['p'], ['.']],
  ['new', undefined, ['p']],
])(
  'of two sessions that are running at a move, the one counts where she was marked: the %s',
  async (where, inA, inB) => {
    const { professor, a, b, mover, move } = await twoSections();
    const [old, next] = [await haazir.newSession(professor, a), await haazir.newSession(professor, b)];
    haazir.clock.advance(MINUTE);
    if (where === 'old') await succeeding(typeCode(mover, old));
    await move(mover.enrollmentId, b);
    if (where === 'new') await succeeding(typeCode(mover, next));
    expect([
      await registerOf(professor, a),
      await registerOf(professor, b),
      await fractionOf(mover, b),
    ]).toEqual([inA ?? [], inB, '1/1']);
  },
);

describe('a change of section', () => {
  async function allotted() {
    const { admin, professor, member, lecture } = await makeCollege(haazir);
    const mover = await member('student', { rollNumber: 'R1', section: 'A' });
    const sheet = [
      ['Subject Code', 'Subject Name', 'Professor Email', 'Section'],
      ...[
        ['MA1', 'A'],
        ['MA1', 'B'],
        ['PH1', 'A'],
        ['PH1', 'B'],
      ].map(([code, section]) => [code, code, professor.email, section]),
    ];
    await importClasses(admin, sheet);
    const classes = async () => (await mover.get('/student/classes')).body.classes;
    for (const of of await classes()) await lecture('10T09', [mover], { of });
    const seen = async () =>
      (await classes()).map(
        ({ name, attendance }) => `${name} ${attendance.attendedSessions}/${attendance.totalSessions}`,
      );
    return { admin, professor, mover, sheet, seen };
  }
  const MOVED = ['MA1 (Section B) 1/1', 'PH1 (Section B) 1/1'];

  test('by hand previews, moves each subject that the new section has, and names what it could not', async () => {
    const { admin, professor, mover, sheet, seen } = await allotted();
    await importClasses(admin, [sheet[0], ['ZO1', 'Zoology', professor.email, 'A']]);
    const change = (preview) =>
      admin.act(
        'studentChangeSection',
        { id: mover.id, input: { section: 'B' }, preview },
        'student { section } moves { to { name } } unmoved { class { name } reason }',
      );
    const plan = {
      moves: [{ to: { name: 'MA1 (Section B)' } }, { to: { name: 'PH1 (Section B)' } }],
      unmoved: [{ class: { name: 'Zoology (Section A)' }, reason: 'Section B has no class of ZO1' }],
    };
    expect(await change(true)).toMatchObject({ ...plan, student: { section: 'A' } });
    expect(await seen()).toContain('MA1 (Section A) 1/1');
    expect(await change(false)).toMatchObject({ ...plan, student: { section: 'B' } });
    expect(await seen()).toEqual([...MOVED, 'Zoology (Section A) 0/0']);
  });

  test('by import previews and does the same, and the allotment again changes nothing', async () => {
    const { admin, sheet, seen } = await allotted();
    const people = [
      ['Roll No', 'Section'],
      ['R1', 'B'],
    ];
    const said = [
      { outcome: 'updated', reason: 'New section. Moves to MA1 (Section B). Moves to PH1 (Section B).' },
    ];
    expect(await importPeople(admin, people, 'dryRun=true')).toMatchObject(said);
    expect(await seen()).toContain('MA1 (Section A) 1/1');
    expect(await importPeople(admin, people)).toMatchObject(said);
    expect(await importClasses(admin, sheet)).toMatchObject(Array(4).fill({ outcome: 'unchanged' }));
    expect(await seen()).toEqual(MOVED);
  });

  test("by an edit of her details is completed by importing the allotment again: the new section's classes only, with the old record", async () => {
    const { admin, mover, sheet, seen } = await allotted();
    await admin.act('userUpdate', {
      id: mover.id,
      input: { name: mover.name, email: mover.email, section: 'B' },
      only: ['section'],
    });
    expect((await importClasses(admin, sheet))[1].reason).toBe(
      "Enrols 1 student. Of those, moves 1 from another section's class.",
    );
    expect(await seen()).toEqual(MOVED);
  });

  test('a class whose label or code has been edited is still the one that the allotment means', async () => {
    const { admin, professor, sheet } = await allotted();
    const { classes } = (await admin.get('/admin/classes')).body;
    const [maths, physics] = ['MA1', 'PH1'].map((code) => classes.find((each) => each.subjectCode === code));
    await admin.act('classSetLabel', { id: maths.id, input: { department: 'CSE', section: 'Alpha' } });
    await succeeding(professor.put(`/prof/classes/${physics.id}`, { ...physics, subjectCode: 'PH-1' }));
    expect(await importClasses(admin, sheet)).toMatchObject(Array(4).fill({ outcome: 'unchanged' }));
    expect((await admin.get('/admin/classes')).body.classes).toHaveLength(classes.length);
  });
});

test('a student who leaves is off the rolls and totals from that day, and still in what came before', async () => {
  const { admin, professor, lecture, a, mover, sessions } = await eightOfTen();
  const filter = { ids: [mover.id] };
  await admin.act('attendanceLock', { through: '2030-05-04' });
  expect(await admin.refusalOf('usersDeactivate', { filter, from: '2030-05-04' })).toBe('LOCKED');
  await setMarks(professor, sessions[5], [mover], 'absent');
  await admin.act('usersDeactivate', { filter, from: '2030-05-06' });
  const rollOf = async ({ id }) =>
    await professor.ask(
      `{ session(id: "${id}") { roll { totalCount } presentCount class { studentCount } } }`,
    );

  expect([await rollOf(sessions[4]), await rollOf(sessions[8])]).toEqual(
    [1, 0].map((count) => ({ roll: { totalCount: count }, presentCount: count, class: { studentCount: 0 } })),
  );
  expect([
    await shortageOf(admin),
    await shortageOf(admin, 'to=2030-05-06'),
    await shortageOf(admin, 'to=2030-05-05'),
  ]).toEqual([[], [], ['3/5']]);
  expect([await reportOf(professor, a), await registerOf(professor, a)]).toEqual([[], ['paapp.....']]);
  await expect(lecture('15T09', [mover])).rejects.toThrow('NOT_FOUND');

  await admin.act('usersReactivate', { filter, from: '2030-05-09' });
  expect([await registerOf(professor, a), await shortageOf(admin)]).toEqual([['paapp...pp'], ['5/7']]);
});

test('removing keeps its meaning, and follows to the lab classes with the co-teachers', async () => {
  const { admin, professor, member, student, taught, lecture } = await makeCollege(haazir);
  const [wrong, colleague] = [await student(taught, { group: 'G1' }), await member('professor')];
  const [lab] = (await professor.act('classSplit', { id: taught.id }, 'classes { id }')).classes;
  await lecture('10T14', [wrong], { of: lab });
  const theirs = async () => (await colleague.get('/prof/classes')).body.classes.length;

  await professor.act('coTeacherAdd', { classId: taught.id, input: { email: colleague.email } });
  expect(await theirs()).toBe(2);
  await professor.act('coTeacherRemove', { classId: taught.id, professorId: colleague.id });
  expect(await theirs()).toBe(0);
  await professor.act('enrollmentRemove', { id: wrong.enrollmentId });
  expect([await registerOf(professor, lab), await shortageOf(admin, 'to=2030-05-10')]).toEqual([[], ['0/0']]);
});

test('a leaving that is back-dated to before a move keeps the earlier class in earlier lists', async () => {
  const { admin, professor, b, mover, move } = await eightOfTen();
  await move(mover.enrollmentId, b);
  await admin.act('usersDeactivate', { filter: { ids: [mover.id] }, from: '2030-05-08' });
  expect([
    await shortageOf(admin, 'to=2030-05-05'),
    await shortageOf(admin),
    await registerOf(professor, b),
  ]).toEqual([['3/5'], [], []]);
});

test('a back-dated change of section previews the figures that it gives, and explains a request that it leaves behind', async () => {
  const { admin, professor, mover, sessions } = await eightOfTen();
  const { correctionRequest } = await mover.act(
    'correctionRequestCreate',
    { sessionId: sessions[2].id, details: 'No signal' },
    'correctionRequest { id }',
  );
  const change = { id: mover.id, input: { section: 'B' }, from: '2030-05-02' };
  expect(
    (
      await admin.act(
        'studentChangeSection',
        { ...change, preview: true },
        'moves { before { attendedSessions } after { attendedSessions totalSessions } }',
      )
    ).moves,
  ).toEqual([{ before: { attendedSessions: 8 }, after: { attendedSessions: 1, totalSessions: 10 } }]);
  expect(await shortageOf(admin)).toEqual(['8/10']);
  await admin.act('studentChangeSection', change);
  expect(
    (await professor.attempt('correctionRequestDecide', { ...correctionRequest, approve: true }))
      .userErrors[0].message,
  ).toMatch(/was moved, or left, from a day before this session/);
});

test('an allotment row says when its professor already has a class that it may mean', async () => {
  const { admin, professor } = await twoSections();
  const sheet = [
    ['Subject Code', 'Subject Name', 'Professor Email', 'Batch', 'Section'],
    ['CS201', 'Data Structures', professor.email, 2029, 'A'],
  ];
  expect((await importClasses(admin, sheet, 'dryRun=true'))[0].reason).toContain(
    'already teaches Data Structures (Section A). If that is this class, give it this label first.',
  );
});
