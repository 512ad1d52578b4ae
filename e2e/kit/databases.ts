import { randomUUID } from 'node:crypto';
import { query } from '../../harness/database';

const SERVER = process.env.TEST_DATABASE_URL;

export const DATABASE_KINDS = SERVER ? ['embedded', 'PostgreSQL'] : ['embedded'];

/** The settings that name a new, empty database. PostgreSQL, where there is one, is the quicker to start. */
export async function emptyDatabase(own, kind = DATABASE_KINDS.at(-1)) {
  if (kind === 'embedded') return { DATA_DIR: own.dataDir() };
  const name = `haazir_test_${randomUUID().replaceAll('-', '')}`;
  await query(SERVER, `create database ${name}`);
  own.atEnd(() => query(SERVER, `drop database ${name} with (force)`));
  return { DATA_DIR: own.folder(), DATABASE_URL: Object.assign(new URL(SERVER), { pathname: name }).href };
}
