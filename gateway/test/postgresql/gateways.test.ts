import { scan, start, testClock, typeCode, wrongCodeFor } from '../kit/gateway';
import { emptyDatabase, onServer } from '../kit/places';
import { subscribe } from '../kit/subscribe';

let one;
let other;
beforeAll(async () => {
  // At the same moment, on an empty database.
  const options = { database: await emptyDatabase(), clock: testClock() };
  [one, other] = await Promise.all([start(options), start(options), start(options)]);
});

const marked = ({ id }) => `subscription { attendanceMarked(sessionId: "${id}") { presentCount } }`;
const countOf = (presentCount) => ({ data: { attendanceMarked: { presentCount } } });
const reaches = (feed, count) => feed.until(({ data }) => data?.attendanceMarked.presentCount === count);

test('a professor on one gateway sees students mark on the other', async () => {
  const { professor, taught, session } = await one.lecture();
  const feed = await subscribe(one, professor, marked(session));
  await scan(await other.enrol(taught), session);
  await typeCode(await other.enrol(taught), session);
  expect(await reaches(feed, 2)).toEqual(countOf(2));
});

test('wrong guesses add up across gateways', async () => {
  const { student, session } = await one.lecture();
  const guesses = Array.from({ length: 24 }, (_, index) =>
    typeCode([one, other][index % 2].as(student.token), wrongCodeFor(session)),
  );
  expect((await Promise.all(guesses)).filter(({ status }) => status === 400)).toHaveLength(10);
  expect((await typeCode(other.as(student.token), session)).status).toBe(429);
});

test('logging out on one gateway closes the socket on the other', async () => {
  const professor = await one.register('professor');
  const feed = await subscribe(one, professor, 'subscription { classesChanged { noticedAt } }');
  await other.as(professor.token).post('/auth/logout');
  expect((await feed.next()).failure.code).toBe(4403);
  expect((await professor.get('/prof/classes')).status).toBe(401);
});

test('while the database is away calls answer 503, and afterwards logins and live views carry on', async () => {
  const { professor, student, session } = await one.lecture();
  const feed = await subscribe(one, professor, marked(session));
  const name = new URL(one.place.DATABASE_URL).pathname.slice(1);
  await onServer(`alter database ${name} allow_connections false`);
  await onServer(`select pg_terminate_backend(pid, 5000) from pg_stat_activity where datname = '${name}'`);

  expect(await scan(student, session)).toMatchObject({ status: 503, body: { code: 'UNAVAILABLE' } });
  expect((await student.graphql('{ viewer { id } }')).errors[0].extensions.code).toBe('UNAVAILABLE');
  expect([(await one.nobody.get('/readyz')).status, (await one.nobody.get('/healthz')).status]).toEqual([
    503, 200,
  ]);

  await onServer(`alter database ${name} allow_connections true`);
  expect((await scan(other.as(student.token), session)).status).toBe(201);
  expect(await reaches(feed, 1)).toEqual(countOf(1));
});
