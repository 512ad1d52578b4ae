import { fractionOf, makeCollege } from './kit/college';
import { importFigures } from './kit/sheets';
import { refused, shared, typeCode } from './kit/gateway';
import { makeOffice, warnedOf } from './kit/office';
import { rawWorkbook } from './kit/raw-workbook';

const haazir = shared();
let office;
beforeAll(async () => void (office = await makeOffice(haazir)));

const brief = ({ rows }) =>
  rows.map(({ rollNumber, className, attended, held, outcome }) =>
    outcome === 'skipped' ? outcome : `${rollNumber} ${className.split(' ')[0]} ${attended}/${held}`,
  );
const forClass = (code = 'CS201', { ids } = office) => `asOf=2030-05-15&classId=${ids[code]}`;

test.each([
  [
    'months and then a total',
    'Roll No,Held (Mar),Attended (Mar),Held (Apr),Attended (Apr),Total Held,Total Attended\n29C1,10,10,20,8,30,18',
    ['29C1 Data 18/30'],
    ['“Held (Mar)”'],
  ],
  [
    'months over the counts',
    ',March,,April,,Total\nRoll No,Total Classes,Present,Total Classes,Present,Total Classes,Present\n29C1,10,10,20,8,30,18',
    ['29C1 Data 18/30'],
    ['“March Present”'],
  ],
  [
    'counts over the months',
    'Roll No,Held,,,Attended\n,Mar,Apr,Total,Mar,Apr,Total\n29C1,10,20,30,10,8,18',
    ['29C1 Data 18/30'],
    ['“Held Mar”'],
  ],
  [
    'a percentage before the count',
    'Roll No,Total Hours,Present (%),Present Hours\n29C1,120,75,90',
    ['29C1 Data 90/120'],
    [],
  ],
  [
    'a percentage that disagrees',
    'Roll No,Held,Attended,%\n29C1,20,15,0.75\n29C2,20,15,90',
    ['29C1 Data 15/20', '29C2 Data 15/20'],
    ['does not follow from its counts on line 3.'],
  ],
  ['one column of fractions', 'Roll No,Attendance\n29C1,18/30', ['29C1 Data 18/30'], []],
  [
    'a merged header',
    rawWorkbook({
      S: {
        rows: [
          ['Roll No', 'Name', 'Classes'],
          ['', '', 'Held', 'Attended'],
          ['29C1', 'Asha R', 20, { value: 15, format: '0.00' }],
        ],
        merges: ['A1:A2', 'B1:B2', 'C1:D1'],
      },
    }),
    ['29C1 Data 15/20'],
    [],
  ],
  [
    'another subject in the title',
    'Subject Code: MA201\nRoll No,Held,Attended\n29C1,20,15',
    ['skipped'],
    ['“MA201”, was read from a title'],
  ],
  ["someone else's roll number", 'Roll No,Name,Held,Attended\n29C1,Ira Kelan,20,15', ['skipped'], []],
  [
    'a row for each month',
    'Roll No,Month,Held,Attended\n29C1,March,10,10\n29C1,April,20,8',
    ['skipped', 'skipped'],
    ['“Month”'],
  ],
  [
    'a register in letters',
    'Roll No,6/5/2030,7/5/2030,8/5/2030,13/5/2030\n29C1,P,A,H,p\n29C2,OD,,H,L',
    ['29C1 Data 2/3', 'skipped'],
    ['No lecture was counted on 8 May', 'Duty leave'],
  ],
  [
    'a register of 1 and 0, under its month',
    'Month: May 2030\nRoll No,6,7,8\n29C1,1,0,1\n29C2,1,1,',
    ['29C1 Data 2/3', '29C2 Data 2/2'],
    ['read as excused'],
  ],
  [
    'a running count',
    'Roll No,6-May,7-May,8-May,9-May\n29C1,1,A,2,2\n29C2,1,2,4,5',
    ['29C1 Data 2/4', 'skipped'],
    ['running count', 'no year'],
  ],
  [
    'a register of absences alone',
    ',April,,May\nRoll No,29,30,1\n29C1,A,,A\n29C2,,A,',
    ['29C1 Data 1/3', '29C2 Data 2/3'],
    ['read as present'],
  ],
  ['short headings', 'Roll No,TC,CA\n29C1,20,15', ['29C1 Data 15/20'], []],
  ['T and A', 'Roll No,T,A\n29C1,20,15', ['29C1 Data 15/20'], ['“A” was read as attended']],
  ['P and A', 'Roll No,P,A\n29C1,15,5', ['29C1 Data 15/20'], ['present and absent together']],
  ['held and absent', 'Roll No,Total Classes,Total Absent\n29C1,20,5', ['29C1 Data 15/20'], ['less absent']],
  [
    'held in a title',
    'Total classes held: 20\nRoll No,Attended\n29C1,15',
    ['29C1 Data 15/20'],
    ['20, were read from a title'],
  ],
  [
    'a bare number among fractions',
    'Roll No,Attendance\n29C1,18/30\n29C2,18\n29C1,18/30',
    ['29C1 Data 18/30', 'skipped', 'skipped'],
    [],
  ],
  [
    'a name that is only alike',
    'Roll No,Name,Held,Attended\n29C1,Esha Rao,20,15',
    ['29C1 Data 15/20'],
    ['“Esha Rao” on line 2 as Asha Rao'],
  ],
  [
    'two rows that disagree',
    'Roll No,Held,Attended\n29C1,20,15\n29C1,12,10',
    ['29C1 Data 15/20', 'skipped'],
    ['contradicted on line 3'],
  ],
  ["the lab's figures", 'Roll No,CS201 Lab,\n,Held,Attended\n29C1,12,10', ['skipped'], []],
  [
    'weekdays, a holiday, hours and a wrong total',
    'Roll No,6/5/2030,7/5/2030,8/5/2030,Total\n,Mon,Tue,Wed\nNo. of hours,2,1,1\n29C1,P,DIWALI,A,1\n29C2,P,DIWALI,P,1',
    ['29C1 Data 1/2', '29C2 Data 2/2'],
    ['(“DIWALI”)', 'Line 3 gives some dates several periods', 'its marks on line 5.'],
  ],
  [
    'dates that a spreadsheet swapped',
    'Roll No,2030-01-05,2030-02-05,13/05/2030\n29C1,P,P,A',
    ['29C1 Data 2/3'],
    ['swapped their days and months'],
  ],
  [
    'a page for each month',
    'Roll No,29/04/2030,30/04/2030,Total\n29C1,P,A,1\nMay\nRoll No,13/05/2030,14/05/2030,Total\n29C1,P,P,2',
    ['29C1 Data 3/4', '29C1 Data 2/2'],
    ['“May”'],
  ],
])('for one class: %s', async (_kind, file, expected, warnings) => {
  const answer = await office.preview('figures', file, forClass());
  expect(brief(answer)).toEqual(expected);
  expect(answer.warnings).toEqual(warnings.length > 0 ? warnedOf(...warnings) : []);
});

test.each([
  [
    'codes across the top',
    ',,CS201,,MA201,\nRoll No,Name,Held,Attended,Held,Attended\n29C1,Asha Rao,20,19,24,12',
  ],
  [
    'names centred over three columns, and a total',
    ',,Data Structures,,,Total Quality Management (MA201),,,Overall\nRoll No,Held,Attended,%,Held,Attended,%,Held,Attended,%\n29C1,20,19,95,24,12,50,44,31,70',
  ],
  [
    'subjects over months',
    ',CS201,,,,MA201\n,April,,Total,,April,,Total\nRoll No,Held,Attended,Held,Attended,Held,Attended,Held,Attended\n29C1,5,5,20,19,6,6,24,12',
  ],
  [
    'codes within the headings',
    'Roll No,CS201 Attended,CS201 Total,MA201 Attended,MA201 Total\n29C1,19,20,12,24',
  ],
  ['a fraction for each subject', 'Roll No,CS201,MA201\n29C1,19/20,12/24'],
  [
    'a page for each subject',
    'Subject: CS201\nRoll No,Held,Attended\n29C1,20,19\nSignature\nSubject: MA201\nRoll No,Held,Attended\n29C1,24,12',
  ],
  [
    'a tab for each subject',
    rawWorkbook({
      CS201: [
        ['Roll No', 'Held', 'Attended'],
        ['29C1', 20, 19],
      ],
      MA201: [
        ['Roll No', 'Held', 'Attended'],
        ['29C1', 24, 12],
      ],
    }),
  ],
  [
    'a roll number merged over its subjects',
    rawWorkbook({
      S: {
        rows: [
          ['Roll No', 'Subject Code', 'Held', 'Attended'],
          ['29C1', 'CS201', 20, 19],
          ['', 'MA201', 24, 12],
        ],
        merges: ['A2:A3'],
      },
    }),
  ],
  [
    'a subject that begins with Total',
    'Subject,Roll No,Held,Attended\nData Structures,29C1,20,19\nTotal Quality Management,29C1,24,12\nTotal,,44,31',
  ],
  [
    'a banner for each subject',
    'Subject Code: CS201\nRoll No,Held,Attended\n29C1,20,19\nSubject: MA201,,\n29C1,24,12',
  ],
  ['bare codes as banners', 'Roll No,Held,Attended\nCS201\n29C1,20,19\nMA201\n29C1,24,12'],
  [
    'a row of classes held',
    'Roll No,Name,CS201,MA201,Total,%\n,Classes Held,20,24,44\n29C1,Asha Rao,19,12,31,70',
  ],
  ['classes held at the foot', 'Roll No,CS201,MA201\n29C1,19,12\nTotal classes held,20,24\nSignature'],
  ['classes held in the headings', 'Roll No,CS201 (20),MA201 (24)\n29C1,19,12'],
])('for several subjects: %s', async (_kind, file) => {
  expect(brief(await office.preview('figures', file, 'asOf=2030-05-15'))).toEqual([
    '29C1 Data 19/20',
    '29C1 Total 12/24',
  ]);
  expect(
    brief(await office.preview('figures', file, forClass('MA201'))).filter((row) => row !== 'skipped'),
  ).toEqual(['29C1 Total 12/24']);
});

test.each([
  [
    'Roll No,Held (Mar),Attended (Mar),Held (Apr),Attended (Apr)\n29C1,10,10,20,8',
    'for “Mar” and “Apr”, and no total',
  ],
  ['Roll No,Total Classes,Present %\n29C1,120,75', 'No column was found for the classes attended'],
  ['Roll No,Held,Attended\n29C1,20,15', 'No column of subject codes'],
  ['Roll No,Code,Held,Attended\n29C1,CS201,20,15', 'no As Of column'],
])('%j is refused whole', async (file, cause) => {
  expect(await office.attempt('figures', file)).toMatchObject(
    refused(400, 'INVALID_INPUT', expect.stringContaining(cause)),
  );
});

test('a column of dates is read one way throughout, and a workbook by its own calendar', async () => {
  const daysIn = async (file) => {
    const { rows, warnings } = await office.preview('figures', file, forClass());
    return [rows.map(({ asOf }) => asOf), warnings];
  };
  const header = ['Roll No', 'Held', 'Attended', 'As Of'];
  expect(await daysIn(`${header}\n29C1,9,9,4/14/2030\n29C2,9,9,5/3/2030`)).toEqual([
    ['2030-04-14', '2030-05-03'],
    warnedOf('month first'),
  ]);
  expect(await daysIn(`${header}\n29C1,9,9,14/4/2030\n29C2,9,9,5/3/2030`)).toEqual([
    ['2030-04-14', '2030-03-05'],
    [],
  ]);
  expect(
    await daysIn(
      rawWorkbook({ S: [header, ['29C1', 9, 9, { value: 46_148, format: 'mm/dd/yy' }]] }, { from1904: true }),
    ),
  ).toEqual([['2030-05-07'], []]);
});

test("a title's day is the as-of day, unless one is given", async () => {
  const dayWith = async (query) =>
    (
      await office.preview(
        'figures',
        'Attendance as on 30/04/2030\nRoll No,Code,Held,Attended\n29C1,CS201,20,15',
        query,
      )
    ).rows[0].asOf;
  expect([await dayWith(''), await dayWith('asOf=2030-05-15')]).toEqual(['2030-04-30', '2030-05-15']);
});

test("a register's dates may each have a subject", async () => {
  expect(
    brief(
      await office.preview(
        'figures',
        'Roll No,13/05/2030,13/05/2030,14/05/2030\nSubject,CS201,MA201,CS201\n29C1,P,A,P',
      ),
    ),
  ).toEqual(['29C1 Data 2/2', '29C1 Total 0/1']);
});

test('sections on one sheet keep their own days, and a lab its own figures', async () => {
  const { admin, professor, taught, student } = await makeCollege(haazir);
  const [other, lab] = [
    await haazir.newClass(professor),
    await haazir.newClass(professor, { subjectName: 'Data Structures Lab', subjectCode: 'CS291' }),
  ];
  const second = await student(other);
  const [one, two] = [(await student(taught)).rollNumber, second.rollNumber];
  await second.post('/student/classes/join', lab);
  const read = async (file) =>
    (await importFigures(admin, `Subject: CS201\n${file}`, 'dryRun=true')).map(
      ({ attended, held, asOf }) => `${attended}/${held} ${asOf}`,
    );
  expect(await read(`Roll No,13/05/2030,14/05/2030,15/05/2030\n${one},P,,P\n${two},,P,`)).toEqual([
    '2/2 2030-05-15',
    '1/1 2030-05-15',
  ]);
  expect(
    await read(`Roll No,13/05/2030,14/05/2030\n${one},P,A\nSection B,16/05/2030,17/05/2030\n${two},P,P`),
  ).toEqual(['1/2 2030-05-14', '2/2 2030-05-17']);
  const parts = `Roll No,Data Structures,,,,Other\n,Theory,,Practical,,Theory\n,Held,Attended,Held,Attended,Held,Attended\n${two},20,15,8,7`;
  expect(await importFigures(admin, parts, 'dryRun=true&asOf=2030-05-15')).toMatchObject([
    { className: 'Data Structures', attended: 15 },
    { className: 'Data Structures Lab', attended: 7 },
  ]);
});

describe('a register as sessions', () => {
  const REGISTER = 'Roll No,13/05/2030,14/05/2030,14/05/2030\n29C1,P,A,Late\n29C2,A,Excused,P';
  async function scene() {
    const own = await makeOffice(haazir);
    const send = (file, query = '') =>
      own.send('figures', file, `as=sessions&${forClass('CS201', own)}&${query}`);
    const register = async () => {
      const found = await own.admin.ask(
        `{ class(id: "${own.ids.CS201}") { register { nodes { outcomes } columns { session { startTime } } } } }`,
      );
      return {
        outcomes: found.register.nodes.map(({ outcomes }) => outcomes.join(' ')),
        starts: found.register.columns.map(({ session }) => session.startTime),
      };
    };
    return { ...own, send, register };
  }
  const outcomes = ({ rows }) => rows.map(({ outcome }) => outcome);

  test('makes a session for each column, once, and a mended sheet changes just its marks', async () => {
    const { send, register } = await scene();
    const preview = await send(REGISTER, 'dryRun=true');
    expect((await register()).starts).toEqual([]);
    expect(await send(REGISTER)).toEqual(preview);
    const made = await register();
    expect(made).toEqual({
      outcomes: ['present absent late', 'absent excused present'],
      starts: ['2030-05-13T03:30:00.000Z', '2030-05-14T03:30:00.000Z', '2030-05-14T04:30:00.000Z'],
    });
    expect([outcomes(await send(REGISTER)), await register()]).toEqual([['unchanged', 'unchanged'], made]);
    expect((await send(REGISTER.replace('29C2,A', '29C2,P'))).rows[1]).toMatchObject({
      outcome: 'updated',
      changes: [{ before: 'absent', after: 'present' }],
    });
    expect((await register()).outcomes[1]).toBe('present excused present');
  });

  test("Haazir's own register is read back as it is", async () => {
    const { admin, ids, send } = await scene();
    await send(REGISTER.replace('Late', 'P'));
    expect(
      outcomes(await send((await admin.get(`/admin/classes/${ids.CS201}/register.xlsx`)).bytes)),
    ).toEqual(['unchanged', 'unchanged']);
  });

  test('a locked day needs a reason, a day to come is skipped, and whoever has no row is named', async () => {
    const { admin, send, register } = await scene();
    await admin.act('attendanceLock', { through: '2030-05-13' });
    expect((await send(REGISTER)).rows).toMatchObject(
      Array(2).fill({ outcome: 'skipped', reason: expect.stringContaining('locked through 13 May') }),
    );
    expect((await send('Roll No,21/05/2030\n29C1,P')).rows[0].reason).toContain('yet to come');
    expect((await register()).starts).toEqual([]);
    const answer = await send(REGISTER.replace(/\n29C2.*/, ''), 'reason=From the paper register');
    expect([outcomes(answer), answer.warnings]).toEqual([['created'], warnedOf('Bala Nair has no row')]);
    expect(
      (await admin.ask('{ auditEntries(action: "lock.overridden") { nodes { reason } } }')).nodes,
    ).toEqual([{ reason: 'From the paper register' }]);
  });

  test("a session that was taken in Haazir is not doubled, and a student's own check-in stays", async () => {
    const { professor, taught, student, admin } = await makeCollege(haazir);
    const [scanner, other] = [await student(taught), await student(taught)];
    await typeCode(scanner, await haazir.newSession(professor, taught));
    const sheet = [
      ['Roll No', '20/05/2030'],
      [scanner.rollNumber, 'A'],
      [other.rollNumber, 'P'],
    ];
    expect(await importFigures(admin, sheet, `as=sessions&classId=${taught.id}`)).toMatchObject([
      { outcome: 'unchanged', reason: expect.stringContaining('their own check-in') },
      { outcome: 'updated' },
    ]);
    expect([await fractionOf(scanner, taught), await fractionOf(other, taught)]).toEqual(['1/1', '1/1']);
  });
});
