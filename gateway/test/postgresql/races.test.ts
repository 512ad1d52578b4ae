import { succeeding } from '../kit/client';
import { makeCollege } from '../kit/college';
import { PASSWORD, scan, setMarks, start, testClock, typeCode, wrongCodeFor } from '../kit/gateway';
import { migratedDatabase } from '../kit/places';
import { importClasses, importPeople } from '../kit/sheets';
import { rounds, SEED } from '../kit/thoroughness';

let one;
let other;

beforeAll(async () => {
  const options = { database: await migratedDatabase(), clock: testClock() };
  [one, other] = await Promise.all([start(options), start(options)]);
});

const either = (caller, index) => [one, other][index % 2].as(caller.token);
const statuses = (answers) => answers.map(({ status }) => status).sort();
const ROUNDS = Array.from({ length: rounds(3, 40) }, (_, round) => 1 + ((SEED + 7 * round) % 25));

/** A hall scans through both gateways, and after so many answers something else is done. Gives what was stored then, and at the end. */
async function scanAgainst(after, interrupt) {
  const college = await makeCollege(one);
  const hall = await one.crowd(college.taught, 40);
  const session = await one.newSession(college.professor, college.taught);
  const stored = async () =>
    (await one.sql('select student_id as id from mark where session_id = ? order by 1', [session.id])).map(
      ({ id }) => id,
    );
  const waiting = [...hall];
  const answers = new Map();
  let interrupted;

  await Promise.all(
    Array.from({ length: 8 }, async (_, lane) => {
      for (let student; (student = waiting.shift());) {
        answers.set(student.id, (await scan(either(student, lane), session)).status);
        if (answers.size === after)
          interrupted = interrupt({ ...college, session, next: waiting[0] }).then(stored);
      }
    }),
  );
  const acknowledged = [...answers.keys()].filter((id) => answers.get(id) === 201).sort();
  return { atAnswer: await interrupted, atEnd: await stored(), acknowledged, answers };
}

const unexpected = ({ answers }, ...allowed) =>
  [...answers.values()].filter((status) => !allowed.includes(status));

test.each(ROUNDS)(
  'once an end is answered no mark is added, and every mark that was acknowledged is there (after %i)',
  async (after) => {
    const race = await scanAgainst(after, ({ professor, session }) =>
      succeeding(professor.post(`/prof/sessions/${session.id}/end`)),
    );
    expect([race.atAnswer, race.atEnd, unexpected(race, 201, 409)]).toEqual([
      race.acknowledged,
      race.acknowledged,
      [],
    ]);
  },
);

test.each(ROUNDS)(
  'a session or class deleted under a hall leaves no mark, and no error but a clear one (after %i)',
  async (after) => {
    const race = await scanAgainst(after, ({ admin, professor, session, taught }) =>
      succeeding(
        after % 2
          ? professor.delete(`/prof/sessions/${session.id}`)
          : admin.delete(`/admin/classes/${taught.id}`),
      ),
    );
    expect([race.atEnd, unexpected(race, 201, 400)]).toEqual([[], []]);
  },
);

test.each(ROUNDS)(
  'a student who is removed as they scan is marked before it, or refused (after %i)',
  async (after) => {
    let removed;
    const race = await scanAgainst(after, ({ professor, next }) =>
      professor.act('enrollmentRemove', { id: (removed = next).enrollmentId }),
    );
    expect([race.atEnd, unexpected(race, 201, 403), race.atAnswer.includes(removed.id)]).toEqual([
      race.acknowledged,
      [],
      race.atEnd.includes(removed.id),
    ]);
    expect(race.acknowledged.length).toBeGreaterThanOrEqual(39);
  },
);

test.each(ROUNDS)(
  'once a lock is answered, no correction under way changes its days (after %i)',
  async (after) => {
    const { admin, professor, taught, lecture } = await makeCollege(one);
    const [hall, session] = [await one.crowd(taught, 30), await lecture('10T10')];
    const count = async () => (await one.sql('select from mark where session_id = ?', [session.id])).length;

    const corrections = hall.map((student) => setMarks(professor, session, [student], 'present'));
    await corrections[Math.floor(after / 5)];
    await other.as(admin.token).act('attendanceLock', { through: '2030-05-10' });
    const atAnswer = await count();
    const accepted = (await Promise.all(corrections)).filter(({ userErrors }) => userErrors.length === 0);
    expect([await count(), accepted.length]).toEqual([atAnswer, atAnswer]);
  },
);

test('of many registrations of one address one succeeds, and of one college one founds it', async () => {
  const register = (fields) =>
    Promise.all(
      Array.from({ length: 6 }, (_, n) =>
        [one, other][n % 2].nobody.post('/auth/register', {
          name: 'Asha Rao',
          password: PASSWORD,
          ...fields(n),
        }),
      ),
    );
  expect(statuses(await register(() => ({ role: 'student', email: 'same@example.edu' })))).toEqual([
    201, 409, 409, 409, 409, 409,
  ]);

  const admins = (
    await register((n) => ({
      role: 'college_admin',
      email: `admin${n}@example.edu`,
      collegeName: `Same${' '.repeat(n)}College`,
    }))
  ).map(({ body }) => body.user);
  expect([
    new Set(admins.map(({ collegeId }) => collegeId)).size,
    admins.filter(({ confirmed }) => confirmed).length,
  ]).toEqual([1, 1]);
});

test('two imports at once make each person, and each class, once', async () => {
  const { admin, professor } = await makeCollege(one);
  const twice = async (send, header, rows) => {
    const both = await Promise.all(
      [rows, rows.toReversed()].map((each, n) => send(either(admin, n), [header, ...each])),
    );
    return both
      .flat()
      .map(({ outcome }) => outcome)
      .sort();
  };
  const eachOnce = (count) => [...Array(count).fill('created'), ...Array(count).fill('unchanged')];

  expect(
    await twice(
      importPeople,
      ['Name', 'Email', 'Section'],
      Array.from({ length: 300 }, (_, n) => ['Asha Rao', `twice${n}@example.edu`, 'A']),
    ),
  ).toEqual(eachOnce(300));
  expect(
    await twice(
      importClasses,
      ['Code', 'Subject', 'Faculty', 'Section'],
      Array.from({ length: 5 }, (_, n) => [`TW${n}`, 'Physics', professor.email, 'A']),
    ),
  ).toEqual(eachOnce(5));
  expect(
    await one.sql(`select from enrollment join class c on c.id = class_id where subject_code like 'TW%'`),
  ).toHaveLength(1500);
});

test('of wrong passwords, and wrong join codes, sent in parallel through two gateways, ten are judged', async () => {
  const student = await one.register('student');
  const flood = async (path, body) =>
    statuses(await Promise.all(Array.from({ length: 30 }, (_, n) => either(student, n).post(path, body))));
  const tenThen = (status) => [...Array(10).fill(status), ...Array(20).fill(429)];
  expect(await flood('/auth/login', { email: student.email, password: 'wrong one' })).toEqual(tenThen(400));
  expect(await flood('/student/classes/join', { joinCode: 'WRONGONE' })).toEqual(tenThen(404));
});

test('a right code at the back of a flood of wrong ones gains nothing', async () => {
  const { student, session } = await one.lecture();
  const wrong = Array.from({ length: 60 }, () => typeCode(student, wrongCodeFor(session)));
  await Promise.all(wrong.slice(0, 12));
  expect((await typeCode(student, session)).status).toBe(429);
  await Promise.all(wrong);
});

test.each(ROUNDS)(
  'once a term has closed, nothing that was under way changes its list (after %i)',
  async (after) => {
    const { admin, professor, student, taught, lecture, grant } = await makeCollege(one);
    const absent = await student(taught);
    const sessions = [];
    for (let hour = 10; hour < 16; hour++) sessions.push(await lecture(`10T${hour}`));
    const list = async () => (await admin.get(`/admin/shortage.csv?termId=${taught.termId}`)).text;
    const changes = sessions.flatMap((session, index) => [
      () => setMarks(either(professor, index), session, [absent], 'excused'),
      () => grant([absent], 'duty', `10T1${index}`, `10T1${index + 1}`),
      () => either(professor, index).post('/prof/classes', taught),
    ]);
    const close = () => either(admin, after).act('termClose', { id: taught.termId }).then(list);
    changes.splice(after % changes.length, 0, close);

    const answers = await Promise.all(changes.map((change) => change()));
    expect(await list()).toBe(answers[after % (changes.length - 1)]);
    expect(
      await one.sql('select from class where term_id = ? and archived_at is null', [taught.termId]),
    ).toEqual([]);
  },
);
