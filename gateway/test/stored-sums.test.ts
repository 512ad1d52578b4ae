import { DEFAULT_RULES } from '@haazir/schema';
import { doctor } from '../src/cli/doctor';
import { succeeding } from './kit/client';
import { fractionOf, makeCollege, reportOf } from './kit/college';
import { MINUTE, scan, setMarks, shared } from './kit/gateway';

const haazir = shared();

/** Asha came on the 6th, 7th and 8th, and Bala on the 6th, of four lectures that have been summed. */
async function summedClass() {
  const college = await makeCollege(haazir);
  const [asha, bala] = [await college.student(college.taught), await college.student(college.taught)];
  const sessions = [
    await college.lecture('06T09', [asha, bala]),
    await college.lecture('07T09', [asha], { periods: 3 }),
    await college.lecture('08T09', [asha]),
    await college.lecture('09T09'),
  ];
  await haazir.sumSessions();
  const summed = () => haazir.sql('select from session_sum where class_id = ?', [college.taught.id]);
  expect(await summed()).toHaveLength(4);
  const fractions = async () => [
    await fractionOf(asha, college.taught),
    await fractionOf(bala, college.taught),
  ];
  return { ...college, asha, bala, sessions, summed, fractions };
}

afterEach(async () => expect(await haazir.wrongSums()).toEqual([]));

test('a running session counts at once, and is summed only when no more scans can come', async () => {
  const { professor, taught, asha, summed, fractions } = await summedClass();
  await scan(asha, await haazir.newSession(professor, taught));
  haazir.clock.advance(25 * MINUTE);
  await haazir.sumSessions();
  expect([await fractions(), (await summed()).length]).toEqual([['4/5', '1/5'], 4]);
  haazir.clock.advance(10 * MINUTE);
  await haazir.sumSessions();
  expect([await fractions(), (await summed()).length]).toEqual([['4/5', '1/5'], 5]);
});

test('marks that are set, changed and cleared afterwards, and a session that is deleted, reach the sums', async () => {
  const { professor, asha, bala, sessions, fractions } = await summedClass();
  await setMarks(professor, sessions[3], [asha, bala], 'late');
  expect(await fractions()).toEqual(['4/4', '2/4']);
  await setMarks(professor, sessions[0], [asha], 'excused');
  await setMarks(professor, sessions[0], [bala], 'absent');
  expect(await fractions()).toEqual(['3/3', '1/4']);
  await professor.act('marksClear', { sessionId: sessions[3].id, studentIds: [bala.id] });
  expect(await fractions()).toEqual(['3/3', '0/4']);
  await succeeding(professor.delete(`/prof/sessions/${sessions[1].id}`));
  expect(await fractions()).toEqual(['2/2', '0/3']);
});

test('they serve any dates and either way of weighing, even after the periods have changed', async () => {
  const { admin, professor, taught, sessions, fractions } = await summedClass();
  const within = async (dates) =>
    (await reportOf(professor, taught, dates))
      .map(({ statistics }) => `${statistics.attendedSessions}/${statistics.totalSessions}`)
      .sort();
  expect(await within('from=2030-05-07')).toEqual(['0/3', '2/3']);
  expect(await within('to=2030-05-06')).toEqual(['1/1', '1/1']);
  await admin.act('collegePolicyUpdate', { input: { ...DEFAULT_RULES, weighByPeriods: true } });
  expect(await fractions()).toEqual(['5/6', '1/6']);
  await haazir.sql('update attendance_session set periods = 2 where id = ?', [sessions[0].id]);
  expect(await fractions()).toEqual(['6/7', '2/7']);
});

test('a student and a class whose marks are summed can be deleted', async () => {
  const { admin, taught, asha, summed } = await summedClass();
  await succeeding(admin.delete(`/admin/users/${asha.id}`));
  expect(await haazir.wrongSums()).toEqual([]);
  await succeeding(admin.delete(`/admin/classes/${taught.id}`));
  expect(await summed()).toEqual([]);
});

test.each(['student_sum', 'session_sum'])('doctor finds a wrong %s, and rebuilds it', async (table) => {
  const { taught, fractions } = await summedClass();
  await haazir.sql(`update ${table} set attended = attended + 1 where class_id = ?`, [taught.id]);
  const said = jest.spyOn(console, 'log').mockImplementation(() => undefined);
  const findings = async () => {
    await doctor({ ...haazir.config, publicUrl: haazir.url });
    // The test clock is not the database's, which fails another check.
    process.exitCode = 0;
    return said.mock.calls.flat().findLast((line) => line.includes('Figures'));
  };
  expect(await findings()).toMatch(/^warning .*of 1 class differed from the marks, and have been rebuilt/);
  expect(await findings()).toMatch(/^ok /);
  said.mockRestore();
  expect(await fractions()).toEqual(['3/4', '1/4']);
});
