import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { brotliDecompressSync } from 'node:zlib';
import { everyRow, restoreInto } from './kit/backups';
import { start, testClock } from './kit/gateway';
import { emptyDatabase, scratchFolder } from './kit/places';

const STORED = join(__dirname, 'stored');

/** Tables that have been renamed since a version, with its names for them. */
const FORMER_NAMES = { '1.0.0': { outbox: 'outgoing_mail' } };

async function expectWhole(version, database) {
  const { now, email, rows, calls } = JSON.parse(
    readFileSync(join(STORED, version, 'expected.json'), 'utf8'),
  );
  const haazir = await start({ database, clock: testClock(now) });

  expect(
    Object.fromEntries(
      Object.entries(await everyRow(haazir)).map(([table, held]) => [
        FORMER_NAMES[version]?.[table] ?? table,
        held.length,
      ]),
    ),
  ).toMatchObject(rows);
  for (const { token, path, body, answer } of calls)
    expect((await haazir.as(token).rest(body ? 'POST' : 'GET', path, body)).body).toMatchObject(answer);
  expect((await (await haazir.logIn(email)).get('/student/classes')).status).toBe(200);
}

describe.each(readdirSync(STORED).filter((name) => /^\d/.test(name)))('what version %s stored', (version) => {
  test('opens whole, as an embedded database', async () => {
    const DATA_DIR = scratchFolder();
    execFileSync('tar', ['-x', '--no-same-owner', '-C', DATA_DIR], {
      input: brotliDecompressSync(readFileSync(join(STORED, version, 'database.tar.br'))),
    });
    await expectWhole(version, { DATA_DIR });
  });

  test('restores whole, from its backup', async () => {
    const place = await emptyDatabase();
    await restoreInto(place, join(STORED, version, 'backup.haazir'));
    await expectWhole(version, place);
  });
});
