import { Client } from 'pg';
import { makeCollege } from '../kit/college';
import { PASSWORD, scan, start, typeCode } from '../kit/gateway';
import { atEnd, onServer } from '../kit/places';

let haazir;
let blocker;

beforeAll(async () => {
  haazir = await start();
  blocker = new Client(haazir.place.DATABASE_URL);
  await blocker.connect();
  atEnd(() => blocker.end());
});

/** Statements that read this table hang until the returned function is called, as very slow ones would. */
async function stall(table) {
  await blocker.query(`begin; lock table ${table}`);
  return () => blocker.query('rollback');
}
afterEach(() => blocker.query('rollback'));

async function untilStalled(count) {
  const stalled = `select from pg_stat_activity where wait_event_type = 'Lock' and datname = current_database()`;
  while ((await onServer(stalled, haazir.place.DATABASE_URL)).length < count);
}
const times = (count, send) => Array.from({ length: count }, send);

test('with every ordinary connection taken, students still log in and check in, and the gateway is ready', async () => {
  const { professor, taught, student, session } = await haazir.lecture();
  const [typist, newcomer] = [await haazir.enrol(taught), await haazir.enrol(taught)];
  const admins = await Promise.all(times(3, haazir.newAdmin));
  const resume = await stall('audit_entry');
  const slow = admins.flatMap((admin) => times(6, () => admin.graphql('{ auditEntries { totalCount } }')));
  await untilStalled(8);

  const { scanClaim } = await haazir.nobody.act(
    'scanClaimCreate',
    { qrToken: session.qrLink },
    'scanClaim { secret }',
  );
  await (
    await haazir.logIn(newcomer.email, PASSWORD)
  ).act('attendanceMarkByClaim', { claim: scanClaim.secret });
  const answers = [
    await scan(student, session),
    await typeCode(typist, session),
    await haazir.nobody.get('/readyz'),
  ];
  expect(answers.map(({ status }) => status)).toEqual([201, 201, 200]);

  await resume();
  expect((await Promise.all(slow)).flatMap(({ errors = [] }) => errors)).toEqual([]);
  expect(await professor.ask(`{ session(id: "${session.id}") { presentCount } }`)).toEqual({
    presentCount: 3,
  });
});

test('past the limit one caller gets 429 with Retry-After on both transports, and nobody else waits', async () => {
  const [admin, other] = [await haazir.newAdmin(), await haazir.newAdmin()];
  const resume = await stall('subject');
  const flood = times(107, () => admin.get('/admin/subjects'));
  const refusals = [await Promise.race(flood), await admin.post('/graphql', { query: '{ viewer { id } }' })];
  expect(refusals.map(({ status, headers }) => [status, headers.get('retry-after')])).toEqual([
    [429, '2'],
    [429, '2'],
  ]);
  expect([refusals[0].body.code, refusals[1].body.errors[0].extensions.code]).toEqual(['BUSY', 'BUSY']);
  expect(await other.ask('{ viewer { id } }')).toEqual({ id: other.id });

  await resume();
  expect((await Promise.all(flood)).filter(({ status }) => status === 200)).toHaveLength(106);
});

test("one caller's reports run two at a time, and those whose caller has gone are never begun", async () => {
  const { professor, taught } = await makeCollege(haazir);
  const statements = jest.spyOn(Client.prototype, 'query');
  const begun = () => statements.mock.calls.filter(([query]) => query.text?.includes('student_sum')).length;
  const resume = await stall('student_sum');
  const hangUp = new AbortController();
  let [arrived, left] = [0, 0];
  haazir.app.http.server.on('request', (_request, response) => {
    arrived++;
    response.once('close', () => left++);
  });
  const abandoned = times(5, () =>
    fetch(`${haazir.url}/prof/classes/${taught.id}/attendance`, {
      headers: { authorization: `Bearer ${professor.token}` },
      signal: hangUp.signal,
    }).catch(() => undefined),
  );
  while (arrived < 5) await new Promise(setImmediate);
  await untilStalled(2);
  hangUp.abort();
  await Promise.all(abandoned);
  while (left < 5) await new Promise(setImmediate);

  await resume();
  expect((await professor.get(`/prof/classes/${taught.id}/attendance`)).status).toBe(200);
  expect(begun()).toBe(3);
  statements.mockRestore();
});

test('summing gives way to a change that is under way, and catches up afterwards', async () => {
  const college = await makeCollege(haazir);
  const student = await college.student(college.taught);
  const session = await college.lecture('06T09', [student]);
  const summed = () =>
    haazir.sql('select attended, excused from session_sum where session_id = ?', [session.id]);
  await blocker.query(`begin; update mark set status = 'excused' where session_id = '${session.id}'`);
  await haazir.sumSessions();
  expect(await summed()).toEqual([]);
  await blocker.query('commit');
  await haazir.sumSessions();
  expect([await summed(), await haazir.wrongSums()]).toEqual([[{ attended: 0, excused: 1 }], []]);
});

test('changes by hand that race with summing, and with each other, all succeed and leave the sums right', async () => {
  const college = await makeCollege(haazir);
  const hall = await haazir.crowd(college.taught, 20);
  const sessions = [];
  for (const day of ['06', '07', '08']) sessions.push(await college.lecture(`${day}T09`, hall.slice(0, 10)));
  const changes = times(12, (_, n) =>
    [college.professor, college.admin][n % 2].refusalOf('marksSet', {
      sessionId: sessions[n % 3].id,
      input: {
        studentIds: hall.filter((_student, seat) => (seat + n) % 4 > 0).map(({ id }) => id),
        status: ['late', 'excused', 'absent', 'present'][n % 4],
      },
    }),
  );
  await Promise.all([haazir.sumSessions(), changes[0].then(haazir.sumSessions)]);
  expect((await Promise.all(changes)).filter(Boolean)).toEqual([]);
  expect(await haazir.wrongSums()).toEqual([]);
});
