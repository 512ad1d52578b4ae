import { fractionOf, makeCollege } from '../kit/college';
import { scan, start } from '../kit/gateway';
import { emptyDatabase, onServer } from '../kit/places';

test("the database's own settings change no answer, and no mark is acknowledged before the disk has it", async () => {
  const database = await emptyDatabase('PostgreSQL');
  for (const setting of [
    "datestyle = 'SQL, DMY'",
    "timezone = 'Pacific/Apia'",
    'intervalstyle = sql_standard',
    'client_encoding = LATIN1',
    'standard_conforming_strings = off',
    'array_nulls = off',
    'default_transaction_isolation = serializable',
    'synchronous_commit = off',
    "lock_timeout = '1ms'",
  ])
    await onServer(`alter database ${new URL(database.DATABASE_URL).pathname.slice(1)} set ${setting}`);
  const haazir = await start({ database });
  const { admin, professor, student, taught, lecture } = await makeCollege(haazir);
  const hall = await Promise.all(
    Array.from({ length: 8 }, () => student(taught, { name: "கவிதா \\ O'Neil" })),
  );
  await lecture('07T09');
  await admin.act('attendanceLock', { through: '2030-05-08' });
  const session = await haazir.newSession(professor, taught);
  const answers = await Promise.all([...hall, ...hall].map((each) => scan(each, session)));

  expect(answers.filter(({ status }) => status >= 300)).toEqual([]);
  expect(session.startTime).toBe(haazir.clock.in(0));
  expect(await fractionOf(hall[0], taught)).toBe('1/2');
  expect(await hall[0].ask('{ viewer { name } }')).toEqual({ name: "கவிதா \\ O'Neil" });
  expect(await admin.ask('{ collegePolicy { lockedThrough } }')).toEqual({ lockedThrough: '2030-05-08' });
  expect(await haazir.sql('show synchronous_commit')).toEqual([{ synchronous_commit: 'on' }]);
});
