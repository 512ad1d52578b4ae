import { fractionOf, makeCollege, reportOf } from './kit/college';
import { shared, typeCode } from './kit/gateway';
import { download, importFigures } from './kit/sheets';

const haazir = shared();

/** Clocks there go forward on 10 March 2030, from UTC-8 to UTC-7. */
async function inLosAngeles() {
  haazir.clock.set('2030-03-12T12:00:00-07:00');
  const college = await makeCollege(haazir);
  await college.admin.act('collegeSetTimeZone', { timeZone: 'america/los_angeles' });
  const record = (startTime, present = [], of = college.taught) =>
    college.professor.attempt('sessionRecord', {
      classId: of.id,
      input: {
        startTime,
        endTime: new Date(Date.parse(startTime) + 600_000).toISOString(),
        presentStudentIds: present.map(({ id }) => id),
      },
    });
  return { ...college, record };
}

test('filters, files, weeks and the lock follow the zone, through the change to summer time', async () => {
  const { admin, professor, taught, student, record } = await inLosAngeles();
  const asha = await student(taught);
  for (const start of ['2030-03-09T23:45:00-08:00', '2030-03-10T00:15:00-08:00', '2030-03-10T23:45:00-07:00'])
    await record(start, [asha]);
  await record('2030-03-11T00:15:00-07:00');

  const [{ statistics }] = await reportOf(professor, taught, 'from=2030-03-10&to=2030-03-10');
  expect(statistics).toMatchObject({ attendedSessions: 2, totalSessions: 2 });
  const [row] = await download(admin, `/admin/classes/${taught.id}/register.csv?from=2030-03-10`);
  expect(
    Object.keys(row)
      .slice(3, 6)
      .map((heading) => heading.replace(/\s/g, ' ')),
  ).toEqual(['10 Mar 2030, 12:15 am', '10 Mar 2030, 11:45 pm', '11 Mar 2030, 12:15 am']);
  expect(await download(admin, '/admin/shortage.csv?to=2030-03-10')).toMatchObject([
    { Attended: '3', 'Total Sessions': '3' },
  ]);
  expect(await admin.ask('{ collegeTrend { weekOf figures { totalSessions } } }')).toEqual([
    { weekOf: '2030-03-04', figures: { totalSessions: 3 } },
    { weekOf: '2030-03-11', figures: { totalSessions: 1 } },
  ]);

  expect(await admin.refusalOf('attendanceLock', { through: '2030-03-12' })).toBe('INVALID_INPUT');
  await admin.act('attendanceLock', { through: '2030-03-10' });
  const codes = [await record('2030-03-10T23:55:00-07:00'), await record('2030-03-11T00:00:00-07:00')];
  expect(codes.map(({ userErrors }) => userErrors[0]?.code)).toEqual(['LOCKED', undefined]);
});

test('first days, figures brought forward and moves begin at local midnight', async () => {
  const { admin, professor, taught, student, record } = await inLosAngeles();
  const [late, brought, mover] = [await student(taught), await student(taught), await student(taught)];
  const other = await haazir.newClass(professor);
  await record('2030-03-10T23:45:00-07:00', [mover]);
  await record('2030-03-11T00:15:00-07:00', [late, brought]);
  await record('2030-03-10T22:00:00-07:00', [], other);
  await admin.act('enrollmentSetFirstCountedDay', { id: late.enrollmentId, firstCountedDay: '2030-03-11' });
  await importFigures(
    admin,
    [
      ['Roll No', 'Held', 'Attended'],
      [brought.rollNumber, 5, 4],
    ],
    `classId=${taught.id}&asOf=2030-03-10`,
  );
  await admin.act('enrollmentMove', { id: mover.enrollmentId, classId: other.id, from: '2030-03-11' });
  expect([
    await fractionOf(late, taught),
    await fractionOf(brought, taught),
    await fractionOf(mover, other),
  ]).toEqual(['1/1', '5/6', '1/1']);
});

test("a guest is told the class's own time, and a class with no college stays in India", async () => {
  const { professor, taught } = await inLosAngeles();
  const guest = await haazir.enrol(taught);
  const session = await haazir.newSession(professor, taught, {
    startTime: haazir.clock.in(60),
    endTime: haazir.clock.in(70),
  });
  expect((await typeCode(guest, session)).body.error).toMatch(/12 Mar 2030, 1:00\spm/);
  const alone = await haazir.lecture();
  const zoneIn = async (caller, { id }) => (await caller.ask(`{ class(id: "${id}") { timeZone } }`)).timeZone;
  expect([await zoneIn(guest, taught), await zoneIn(alone.student, alone.taught)]).toEqual([
    'America/Los_Angeles',
    'Asia/Kolkata',
  ]);
});

test('the zone must be a real one, and is fixed by the first session', async () => {
  const { admin, record } = await inLosAngeles();
  const choose = (timeZone) => admin.refusalOf('collegeSetTimeZone', { timeZone });
  for (const wrong of ['Mars/Olympus', '+05:30', 'IST']) expect(await choose(wrong)).toBe('INVALID_INPUT');
  await record('2030-03-11T09:00:00-07:00');
  expect([await choose('Europe/London'), await choose('America/Los_Angeles')]).toEqual([
    'CONFLICT',
    undefined,
  ]);
});
