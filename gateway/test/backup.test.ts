import { readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync, gzipSync } from 'node:zlib';
import { keepHouse } from '../src/operations/housekeeping';
import { asLaterRelease, backupOf, everyRow, filled, restoreInto, roundTrip } from './kit/backups';
import { DAY, start } from './kit/gateway';
import { emptyDatabase, scratchFolder } from './kit/places';

let source;
let file;
beforeAll(async () => void (source = await filled('embedded')));
beforeEach(async () => void (file ??= await backupOf(source.haazir)));

function altered(change) {
  const path = join(scratchFolder(), 'altered.haazir');
  writeFileSync(path, change(readFileSync(file)));
  return path;
}
const rewritten = (change) => altered((bytes) => gzipSync(change(gunzipSync(bytes).toString())));

test('a backup taken while the server runs restores every row of every table', async () => {
  const { before, after } = await roundTrip(source, 'embedded');
  expect(Object.keys(before.rows).filter((table) => before.rows[table].length === 0)).toEqual([]);
  expect(before.report).toHaveLength(2);
  expect(after).toEqual(before);
});

test('the backup and the socket that it came through are for their owner alone', () => {
  for (const path of [file, join(source.haazir.config.dataDir, 'control.sock')])
    expect(statSync(path).mode & 0o777).toBe(0o600);
});

test('a damaged file is refused and changes nothing, and a whole one then loads into the same database', async () => {
  const started = await start();
  await started.stop();
  const cases = [
    [altered((bytes) => bytes.subarray(0, -20)), 'is damaged'],
    [altered((bytes) => bytes.fill(7, 200, 204)), 'is damaged'],
    [altered(() => 'Name,Email\n'), 'is damaged'],
    [rewritten((lines) => lines.replace(/^\{"table":"mark".*\n/m, '')), 'is damaged'],
    [rewritten((lines) => lines.replace('"version":1', '"version":2')), 'newer Haazir'],
    [rewritten((lines) => lines.replace('"migrations":[', '"migrations":["9999-future",')), 'newer Haazir'],
    [rewritten((lines) => lines.replace('"status":"late"', '"status":"asleep"')), 'Nothing was changed'],
    [join(scratchFolder(), 'missing.haazir'), 'Cannot read'],
  ];
  for (const [path, reason] of cases) await expect(restoreInto(started.place, path)).rejects.toThrow(reason);
  await restoreInto(started.place, file);
  expect(await everyRow(await start({ database: started.place }))).toEqual(await everyRow(source.haazir));
});

test('a failed login at an empty server does not stand in the way of a restore', async () => {
  const empty = await start();
  await empty.nobody.post('/auth/login', { email: 'admin@example.edu', password: 'the old one' });
  await empty.stop();
  await restoreInto(empty.place, file);
  expect(await everyRow(await start({ database: empty.place }))).toEqual(await everyRow(source.haazir));
});

test('a database that holds data is refused, and keeps it', async () => {
  const used = await start();
  await used.register('student');
  const before = await everyRow(used);
  await used.stop();
  await expect(restoreInto(used.place, file)).rejects.toThrow('already holds data');
  expect(await everyRow(await start({ database: used.place }))).toEqual(before);
});

test("a later release loads the backup at the backup's version, and migrates on", async () => {
  const place = await emptyDatabase();
  const later = await asLaterRelease('alter table subject rename name to title', async () => {
    await restoreInto(place, file);
    return start({ database: place });
  });
  expect(await later.sql('select title from subject')).toEqual([{ title: 'Physics' }]);
});

test('the embedded database is backed up before a migration, and a failed migration changes nothing', async () => {
  const { haazir } = await filled('embedded');
  const before = await everyRow(haazir);
  await haazir.stop();
  const upgrade = asLaterRelease('delete from mark; select 1 / 0', () => start({ database: haazir.place }));
  await expect(upgrade).rejects.toThrow('Cannot migrate the database, which is unchanged: division by zero.');
  expect(readdirSync(join(haazir.place.DATA_DIR, 'backups'))).toEqual([
    expect.stringMatching(/^before-upgrade-.*\.haazir$/),
  ]);
  expect(await everyRow(await start({ database: haazir.place }))).toEqual(before);
});

test('the embedded database is backed up once a day, when no session is running, and seven are kept', async () => {
  const haazir = await start({ database: await emptyDatabase('embedded') });
  await haazir.lecture();
  const { dataDir } = haazir.config;
  await keepHouse(haazir.services, dataDir);
  expect(readdirSync(dataDir)).not.toContain('backups');
  for (let rounds = 0; rounds < 18; rounds++) {
    haazir.clock.advance(DAY / 2);
    await keepHouse(haazir.services, dataDir);
  }
  expect(readdirSync(join(dataDir, 'backups')).sort()).toEqual(
    [23, 24, 25, 26, 27, 28, 29].map((day) => `nightly-2030-05-${day}.haazir`),
  );
});

test("someone else's table is left out of a backup, and left alone by a restore, even of a file that took it along", async () => {
  const { haazir } = await filled();
  const before = await everyRow(haazir);
  await haazir.sql('create table fees as select id from user_account');
  const own = gunzipSync(readFileSync(await backupOf(haazir))).toString();
  expect(own).not.toContain('fees');

  const taken = own
    .replace('"tables":{', '"tables":{"fees":1,')
    .replace('\n', '\n{"table":"fees","rows":[{"id":1}]}\n')
    .replaceAll(/"count":\d+,"rows"/g, '"rows"');
  const target = await start();
  await target.sql('create table library as select 1 as id');
  await target.stop();
  await restoreInto(
    target.place,
    altered(() => gzipSync(taken)),
  );
  expect(console.log).toHaveBeenCalledWith("Left out, because they are not Haazir's tables: fees");
  expect(await everyRow(await start({ database: target.place }))).toEqual({
    ...before,
    library: ['{"id":1}'],
  });
});

test('a restored database has every key, index and trigger of a new one', async () => {
  const place = await emptyDatabase();
  await restoreInto(place, file);
  const partsOf = (haazir) =>
    haazir.sql(`select conname::text, pg_get_constraintdef(oid) from pg_constraint where connamespace = 'public'::regnamespace
                union all select indexname, indexdef from pg_indexes where schemaname = 'public'
                union all select tgname, pg_get_triggerdef(oid) from pg_trigger where not tgisinternal order by 1, 2`);
  expect(await partsOf(await start({ database: place }))).toEqual(await partsOf(await start()));
});
