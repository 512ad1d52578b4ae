import { randomUUID } from 'node:crypto';
import { query } from '../../harness/database';

const SERVER = process.env.TEST_DATABASE_URL;

export const DATABASE_KINDS = SERVER ? ['embedded', 'PostgreSQL'] : ['embedded'];

/** The settings that name a new, empty database. */
export async function emptyDatabase(own, kind) {
  if (kind === 'embedded') return { DATA_DIR: own.dataDir() };
  const name = `haazir_test_${randomUUID().replaceAll('-', '')}`;
  await query(SERVER, `create database ${name}`);
  own.atEnd(() => query(SERVER, `drop database ${name} with (force)`));
  return { DATA_DIR: own.folder(), DATABASE_URL: Object.assign(new URL(SERVER), { pathname: name }).href };
}
