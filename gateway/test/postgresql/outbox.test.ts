import pg from 'pg';
import { makeCollege } from '../kit/college';
import { start } from '../kit/gateway';
import { pass, receiver } from '../kit/receiver';

test('the feed does not miss a change that commits after a later one was read', async () => {
  const haazir = await start();
  const { admin, professor, member } = await makeCollege(haazir);
  const read = async (after = '') => (await admin.get(`/admin/changes?after=${after}`)).body;
  const first = await read();
  const slow = new pg.Client(haazir.place.DATABASE_URL);
  await slow.connect();
  await slow.query('begin');
  await slow.query(`update user_account set name = 'Renamed' where id = $1`, [professor.id]);
  const { id } = await member('student');
  const second = await read(first.cursor);
  await slow.query('commit');
  await slow.end();
  expect(second.changes).toMatchObject([{ id }]);
  expect((await read(second.cursor)).changes).toMatchObject([
    { id: professor.id, data: { name: 'Renamed' } },
  ]);
});

test('two gateways send each event once between them', async () => {
  const settings = { WEBHOOK_ALLOW_PRIVATE: 'true' };
  const one = await start({ settings });
  const other = await start({ settings, database: one.place, clock: one.clock });
  const { admin, lecture } = await makeCollege(one);
  const erp = await receiver();
  await admin.act('webhookCreate', { input: { url: erp.url, events: ['session.ended'] } });
  const ids = [];
  for (let day = 10; day < 20; day++) ids.push((await lecture(`${day}T09`)).id);
  for (let twice = 0; twice < 2; twice++) await Promise.all([pass(one), pass(other)]);
  expect(
    erp
      .events()
      .map(({ data }) => data.session.id)
      .sort(),
  ).toEqual(ids.sort());
});
