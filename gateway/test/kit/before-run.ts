import { scratch } from '../../../harness/scratch';
import { makeTemplates } from '../../../harness/test-databases';
import { readConfig } from '../../src/config';
import { openDatabase } from '../../src/db/database';
import { migrate } from '../../src/db/migrate';
import { createLog } from '../../src/log';

export default async function beforeRun() {
  globalThis.scratchOfRun = scratch();
  await makeTemplates(globalThis.scratchOfRun, async (place) => {
    const database = await openDatabase(readConfig(place), createLog('error'));
    await migrate(database).finally(() => database.close());
  });
}
