import { join } from 'node:path';
import { DATABASE_KINDS, makeTemplates } from '../../harness/test-databases';
import { processes } from './processes';

/** Migrates a database of each kind for the tests to copy. The first gateway also leaves the code cache for all the others. */
export default async function beforeRun() {
  const own = processes();
  process.env.TEST_CODE_CACHE = join(own.folder(), 'code');
  await makeTemplates(own, async (place) => (await own.serve([], place)).stop(), DATABASE_KINDS);
  return own.end;
}
