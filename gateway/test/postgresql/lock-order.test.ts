import { Client } from 'pg';
import { makeCollege } from '../kit/college';
import { scan, setMarks, start } from '../kit/gateway';
import { migratedDatabase } from '../kit/places';

let haazir;

beforeAll(async () => {
  haazir = await start({ database: await migratedDatabase() });
});

/** Another transaction runs `first`, and once the call is waiting for it, `then`. In the wrong order, they deadlock. */
async function caughtBetween(first, call, then) {
  const other = new Client(haazir.place.DATABASE_URL);
  await other.connect();
  try {
    await other.query(`begin; ${first}`);
    const answer = call();
    const waiting =
      'select from pg_locks where not granted and pg_backend_pid() = any(pg_blocking_pids(pid))';
    while ((await other.query(waiting)).rowCount === 0);
    await other.query(`${then}; commit`);
    return await answer;
  } finally {
    await other.end();
  }
}

async function lecture(standing = 'approved') {
  const { admin, professor, student } = await makeCollege(haazir);
  const taught = await haazir.newClass(professor, { autoApprove: standing !== 'pending' });
  const scanner = await student(taught);
  const session = await haazir.newSession(professor, taught);
  if (standing === 'marked by hand') await setMarks(professor, session, [scanner], 'absent');
  return { admin, taught, scanner, session };
}

test("a class's deletion waits for a scan that holds its session, and meanwhile takes no enrolment from it", async () => {
  const { admin, taught, session } = await lecture();
  const deleted = await caughtBetween(
    `select from attendance_session where id = '${session.id}' for share`,
    () => admin.delete(`/admin/classes/${taught.id}`),
    `select from enrollment where class_id = '${taught.id}' for share`,
  );
  expect(deleted.status).toBe(200);
});

describe.each(['approved', 'pending', 'marked by hand'])('the scan of a student who is %s', (standing) => {
  test('does not hold up the deletion of the class that it waits for, and is told that it is gone', async () => {
    const { taught, scanner, session } = await lecture(standing);
    const answer = await caughtBetween(
      `select from attendance_session where id = '${session.id}' for update`,
      () => scan(scanner, session),
      `delete from class where id = '${taught.id}'`,
    );
    expect(answer).toMatchObject({ status: 400, body: { code: 'WRONG_CODE' } });
  });

  test('does not hold up the deletion of the enrolment that it waits for, with its marks', async () => {
    const { scanner, session } = await lecture(standing);
    const answer = await caughtBetween(
      `select from user_account where id = '${scanner.id}' for update;
       select from enrollment where student_id = '${scanner.id}' for update`,
      () => scan(scanner, session),
      `delete from user_account where id = '${scanner.id}'`,
    );
    expect(answer).toMatchObject({ status: 403, body: { code: 'NOT_ENROLLED' } });
  });
});

test('a scan does not hold up the deletion or merging of the account that it waits for', async () => {
  const { scanner, session } = await lecture();
  const answer = await caughtBetween(
    `select from user_account where id = '${scanner.id}' for update`,
    () => scan(scanner, session),
    `delete from user_account where id = '${scanner.id}'`,
  );
  expect(answer).toMatchObject({ status: 403, body: { code: 'NOT_ENROLLED' } });
});
