import fc from 'fast-check';
import { shared } from './kit/gateway';
import { makeOffice } from './kit/office';
import { rawWorkbook, reference } from './kit/raw-workbook';
import { delimited } from './kit/sheets';
import { rounds, SEED } from './kit/thoroughness';

const haazir = shared();
let office;
beforeAll(async () => void (office = await makeOffice(haazir)));

const one = (...choices) => fc.constantFrom(...choices);
const SAVINGS = {
  commas: ({ rows }) => delimited(rows),
  semicolons: ({ rows }) => `\uFEFF${delimited(rows, ';')}`,
  'UTF-16': ({ rows }) => Buffer.from(`\uFEFF${delimited(rows, '\t')}`, 'utf16le'),
  'Windows-1252': ({ rows }) => Buffer.from(delimited(rows, ',', '\n'), 'latin1'),
  workbook: (tab) => rawWorkbook({ Sheet1: tab }),
};
const dressing = fc.record({
  saving: one(...Object.keys(SAVINGS)),
  titles: fc.boolean(),
  serials: fc.boolean(),
  footer: fc.boolean(),
  paged: fc.boolean(),
  gaps: fc.boolean(),
});

/** A header and its rows as an office would print and save them. Cells under `mergeable` that repeat the one above may be merged. */
function dress({ header, body, mergeable = -1 }, { saving, titles, serials, footer, paged, gaps }) {
  const top = header.map((cells, level) => [
    ...(serials ? [level === header.findIndex(([first]) => first) ? 'S.No' : ''] : []),
    ...cells,
  ]);
  const rows = [
    ...(titles ? [['Sample College'], ['List for the term', '', 'Printed by the office'], []] : []),
    ...top,
  ];
  const [column, merges] = [mergeable + Number(serials), []];
  body.forEach((cells, index) => {
    if (paged && index === 2) rows.push(['Page 1 of 2'], ...top);
    const row = [...(serials ? [index + 1] : []), ...cells];
    if (
      saving === 'workbook' &&
      mergeable >= 0 &&
      index % 2 === 1 &&
      !gaps &&
      cells[mergeable] === body[index - 1][mergeable]
    ) {
      merges.push(`${reference(rows.length - 1, column)}:${reference(rows.length, column)}`);
      row[column] = '';
    }
    rows.push(row, ...(gaps ? [row.map(() => '')] : []));
  });
  if (footer) rows.push(['Total', body.length], [], ['Signature of HOD']);
  return SAVINGS[saving]({ rows, merges });
}

/** Whatever is imported must be one of the records, and all of them must be. */
const holds = (arbitraries, check) =>
  fc.assert(fc.asyncProperty(...arbitraries, check), { seed: SEED, numRuns: rounds(60, 1500) });
const read = async (kind, file, query, describe) =>
  (await office.preview(kind, file, query)).rows
    .filter(({ outcome }) => outcome !== 'skipped')
    .map(describe)
    .sort();

test('people, in any layout, read back as the same people', async () => {
  const person = fc.tuple(
    one('Gita Parel', 'Zoë Dias', 'Total Singh', 'Rao, Hari', 'Note Book', 'Name Surname'),
    one('A', 'B'),
  );
  const layout = fc.record({
    order: fc.shuffledSubarray([0, 1, 2], { minLength: 3 }),
    blocks: one(1, 2),
    twoRows: fc.boolean(),
  });
  await holds(
    [fc.array(person, { minLength: 1, maxLength: 7 }), layout, dressing],
    async (people, { order, blocks, twoRows }, dressed) => {
      const records = people.map((rest, index) => [`P0${index}`, ...rest]);
      const arranged = (cells) => order.map((at) => cells?.[at] ?? '');
      const across = (cellsOf) =>
        Array.from({ length: blocks }, (_block, block) => [...arranged(cellsOf(block)), '']).flat();
      const header = (
        twoRows
          ? [
              ['Roll No', 'Student', 'Class'],
              ['', 'Name', 'Section'],
            ]
          : [['Roll No', 'Name', 'Section']]
      ).map((cells) => across(() => cells));
      const height = Math.ceil(records.length / blocks);
      const body = Array.from({ length: height }, (_row, row) =>
        across((block) => records[block * height + row]),
      );
      const file = dress({ header, body, mergeable: order.indexOf(2) }, dressed);
      expect(
        await read(
          'users',
          file,
          '',
          ({ rollNumber, name, placement }) => `${rollNumber} ${name} ${placement}`,
        ),
      ).toEqual(records.map(([roll, name, section]) => `${roll} ${name} Section ${section}`));
    },
  );
});

test('figures, in any layout, read back as the same figures', async () => {
  const [ROLLS, CODES] = [
    ['29C1', '29C2'],
    ['CS201', 'MA201'],
  ];
  const counts = fc.array(fc.tuple(fc.integer({ min: 2, max: 40 }), fc.nat(20)), {
    minLength: 4,
    maxLength: 4,
  });
  const layout = fc.record({
    subjects: one('down', 'above', 'within'),
    order: fc.shuffledSubarray(['Held', 'Attended', '%'], { minLength: 3 }),
    months: fc.boolean(),
  });
  await holds([counts, layout, dressing], async (drawn, { subjects, order, months }, dressed) => {
    const figuresOf = (s, c) => ({
      Attended: drawn[2 * s + c][0],
      Held: drawn[2 * s + c][0] + drawn[2 * s + c][1],
    });
    const parts = months ? ['Mar', 'Apr', 'Total'] : [''];
    const cellsOf = (s, c) =>
      parts.flatMap((part) => {
        const { Held, Attended } = /Mar|Apr/.test(part) ? { Held: 1, Attended: 1 } : figuresOf(s, c);
        return order.map((kind) => ({ Held, Attended, '%': Math.round((100 * Attended) / Held) })[kind]);
      });
    const kinds = parts.flatMap((part) => order.map((kind) => `${part} ${kind}`.trim()));
    const wide = ROLLS.map((roll, s) => [roll, ...CODES.flatMap((_code, c) => cellsOf(s, c))]);
    const table = {
      down: {
        header: [['Roll No', 'Subject Code', ...kinds]],
        body: ROLLS.flatMap((roll, s) => CODES.map((code, c) => [roll, code, ...cellsOf(s, c)])),
        mergeable: 0,
      },
      above: {
        header: [
          ['', ...CODES.flatMap((code) => kinds.map((_kind, at) => (at === 0 ? code : '')))],
          ['Roll No', ...kinds, ...kinds],
        ],
        body: wide,
      },
      within: {
        header: [['Roll No', ...CODES.flatMap((code) => kinds.map((kind) => `${code} ${kind}`))]],
        body: wide,
      },
    }[subjects];
    expect(
      await read(
        'figures',
        dress(table, dressed),
        'asOf=2030-05-15',
        ({ rollNumber, className, attended, held }) => `${rollNumber} ${className[0]} ${attended}/${held}`,
      ),
    ).toEqual(
      ROLLS.flatMap((roll, s) =>
        ['D', 'T'].map(
          (subject, c) => `${roll} ${subject} ${figuresOf(s, c).Attended}/${figuresOf(s, c).Held}`,
        ),
      ),
    );
  });
});

test('a register, however it is kept, reads back as the same marks', async () => {
  const marks = fc.array(fc.array(fc.boolean(), { minLength: 5, maxLength: 5 }), {
    minLength: 2,
    maxLength: 2,
  });
  const HEADINGS = {
    'day first': (days) => [['Roll No', ...days.map((day) => `${day}/5/2030`)]],
    'month first': (days) => [['Roll No', ...days.map((day) => `5/${day}/30`)]],
    named: (days) => [['Roll No', ...days.map((day) => `Mon ${day}th May 2030`)]],
    numbered: (days) => [
      ['Roll No', 'May 2030'],
      ['', ...days],
    ],
  };
  const CELLS = {
    letters: (row) => row.map((came) => (came ? 'P' : 'A')),
    digits: (row) => row.map(Number),
    running: (row) => row.map((came, day) => (came ? row.slice(0, day + 1).filter(Boolean).length : 'A')),
  };
  await holds(
    [marks, one(...Object.values(HEADINGS)), one(...Object.values(CELLS)), dressing],
    async (came, headingsOf, cellsOf, dressed) => {
      const file = dress(
        {
          header: headingsOf([6, 7, 8, 9, 13]),
          body: came.map((row, s) => [`29C${s + 1}`, ...cellsOf(row)]),
        },
        dressed,
      );
      expect(
        await read(
          'figures',
          file,
          `classId=${office.ids.CS201}`,
          ({ rollNumber, attended, held, asOf }) => `${rollNumber} ${attended}/${held} ${asOf}`,
        ),
      ).toEqual(came.map((row, s) => `29C${s + 1} ${row.filter(Boolean).length}/5 2030-05-13`));
    },
  );
});
