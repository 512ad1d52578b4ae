import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { brotliDecompressSync } from 'node:zlib';
import { restoreInto } from './kit/backups';
import { start, testClock } from './kit/gateway';
import { emptyDatabase } from './kit/places';
import { download, importFigures } from './kit/sheets';

const STORED = join(__dirname, 'stored');

async function openCollege(folder) {
  const stored = JSON.parse(
    brotliDecompressSync(readFileSync(join(STORED, folder, 'expected.json.br'))).toString(),
  );
  const database = await emptyDatabase();
  await restoreInto(database, join(STORED, folder, 'backup.haazir'));
  return { ...stored, haazir: await start({ database, clock: testClock(stored.now) }) };
}

async function expectSameAnswers(haazir, calls, asThen = (text) => text) {
  // A subject's classes came in no stated order.
  const inOrder = (value) =>
    value && JSON.parse(JSON.stringify(value), (key, inner) => (key === 'classIds' ? inner.sort() : inner));
  expect(calls.length).toBeGreaterThan(100);
  for (const { token, path, body, answer } of calls) {
    const { text, body: given } = await haazir.as(token).rest(body ? 'POST' : 'GET', path, body);
    expect([path, inOrder(given) ?? asThen(text)]).toMatchObject([path, inOrder(answer)]);
  }
}

test.each(readdirSync(STORED).filter((name) => /^college-(?!1\.0\.0$)/.test(name)))(
  '%s gives every figure, file and call as it did',
  async (folder) => {
    const { haazir, calls } = await openCollege(folder);
    await expectSameAnswers(haazir, calls);
  },
);

describe('a college that version 1.0.0 made, with moves, archived classes and deactivated students', () => {
  let haazir, calls, tokens, admin, professor;
  beforeAll(async () => {
    ({ haazir, calls, tokens } = await openCollege('college-1.0.0'));
    [admin, professor] = [haazir.as(tokens.admin), haazir.as(tokens.professor)];
  });
  const terms = async () =>
    (
      await admin.ask(
        '{ terms { nodes { id name closedAt classCount lockedThrough countingRules { requiredPercentage } } } }',
      )
    ).nodes;

  test('gives every figure, file and call as it did, but for "No sessions yet"', async () => {
    const asThen = (text) =>
      text.replaceAll('No sessions yet,No sessions yet', '0,Meets').replaceAll('No sessions yet', '0');
    await expectSameAnswers(haazir, calls, asThen);
  });

  test('has one open term, a closed one for each day of archiving, and one department', async () => {
    const rules = { lockedThrough: '2030-05-09', countingRules: { requiredPercentage: 80 } };
    expect(await terms()).toMatchObject([
      { name: 'Term from May 2030', closedAt: null, classCount: 9, ...rules },
      { name: 'Term archived 10 May 2030', closedAt: expect.any(String), classCount: 2, ...rules },
      { name: 'Term archived 7 May 2030', closedAt: expect.any(String), classCount: 2, ...rules },
    ]);
    expect((await admin.ask('{ departments { nodes { personCount } } }')).nodes).toEqual([
      { personCount: 118 },
    ]);
    expect((await admin.ask('{ placements { departments } }')).departments).toHaveLength(1);
  });

  test("a closed term's list holds whoever was deactivated after it, and nobody from before", async () => {
    const rolls = (await download(admin, `/admin/shortage.csv?termId=${(await terms())[1].id}`)).map(
      (row) => row['Roll Number'],
    );
    expect([rolls.includes('R10'), rolls.includes('R11')]).toEqual([false, true]);
  });

  test('a student whom that version moved keeps her figure through an old sheet, and through another move', async () => {
    const overall = async () => (await download(admin, '/admin/shortage.csv?search=sample4@'))[0];
    const before = await overall();
    const sheet = [
      ['Roll No', 'Code', 'Held', 'Attended', 'As Of'],
      ['R4', 'CS1', 20, 15, '2030-05-02'],
    ];
    const skipped = [
      { outcome: 'skipped', reason: 'This student was moved on 10 May 2030, with later figures than these.' },
    ];
    expect(await importFigures(admin, sheet, 'reason=Again')).toMatchObject(skipped);

    const { nodes } = await admin.ask(
      '{ classes(filter: { search: "CS1" }, first: 2) { nodes { id section enrollments(first: 100) { nodes { id student { rollNumber } } } } } }',
    );
    const { id } = nodes
      .flatMap((taught) => taught.enrollments.nodes)
      .find(({ student }) => student.rollNumber === 'R4');
    await admin.act('enrollmentMove', {
      id,
      classId: nodes.find(({ section }) => section === 'B').id,
      reason: 'By order',
    });
    expect(await importFigures(admin, sheet, 'reason=Again')).toMatchObject(skipped);
    expect(await overall()).toEqual(before);
  });

  test('a professor can still restore a class of their own, once nothing in it is locked', async () => {
    const [{ id }] = (await professor.get('/prof/classes?archived=true')).body.classes.filter(
      ({ subjectCode }) => subjectCode === 'OLD1',
    );
    expect(await professor.refusalOf('classesRestore', { filter: { ids: [id] } })).toBe('LOCKED');
    await haazir.sql('update term set locked_through = null');
    expect(await professor.act('classesRestore', { filter: { ids: [id] } }, 'count')).toMatchObject({
      count: 1,
    });
  });
});
