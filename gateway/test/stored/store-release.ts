// Run by `npm run store-release`. Keeps what this version stores, with a row in every table, for later versions to open.
import { execFileSync } from 'node:child_process';
import { copyFileSync, mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { brotliCompressSync, constants } from 'node:zlib';
import { version } from '../../../package.json';
import { backupOf, everyRow, filled } from '../kit/backups';
import { succeeding } from '../kit/client';

test(`what ${version} stores is kept`, async () => {
  const { haazir, admin, professor, student, taught } = await filled('embedded');
  const folder = join(__dirname, version);
  const rows = Object.fromEntries(
    Object.entries(await everyRow(haazir)).map(([table, held]) => [table, held.length]),
  );
  expect(Object.values(rows)).not.toContain(0);

  const reads = [
    ...['users', 'subjects', 'classes', 'dashboard'].map((list) => [admin, `/admin/${list}`]),
    ...['enrollments', 'all-sessions', 'attendance'].map((list) => [
      professor,
      `/prof/classes/${taught.id}/${list}`,
    ]),
    [student, `/student/classes/${taught.id}/attendance`],
    ...[
      'auditEntries { nodes { createdAt action actorName personName className oldValue newValue reason } }',
      'leaveRequests { nodes { kind startTime endTime details state student { id } } }',
      'correctionRequests { nodes { details state session { id } student { id } } }',
      'collegePolicy { lockedThrough requiredPercentage condonablePercentage countStart dutyLeave medicalLeave personalLeave weighByPeriods }',
      'classes { nodes { coTeachers { lastDay professor { id } } enrollments { nodes { status firstCountedDay broughtThrough } } } }',
    ].map((field) => [admin, '/graphql', { query: `{ ${field} }` }]),
  ];
  const calls = [];
  for (const [caller, path, body] of reads)
    calls.push({
      token: caller.token,
      path,
      body,
      answer: await succeeding(caller.rest(body ? 'POST' : 'GET', path, body)),
    });

  mkdirSync(folder, { recursive: true });
  writeFileSync(
    join(folder, 'expected.json'),
    JSON.stringify(
      { about: 'Sample data', now: haazir.clock.now(), email: student.email, rows, calls },
      null,
      1,
    ),
  );
  copyFileSync(await backupOf(haazir), join(folder, 'backup.haazir'));
  await haazir.stop();
  const archive = execFileSync('tar', ['-c', '-C', haazir.config.dataDir, 'database'], {
    maxBuffer: 2 ** 28,
  });
  writeFileSync(
    join(folder, 'database.tar.br'),
    brotliCompressSync(archive, { params: { [constants.BROTLI_PARAM_LGWIN]: 24 } }),
  );
}, 600_000);
