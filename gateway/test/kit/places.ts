import { query } from '../../../harness/database';
import { scratch } from '../../../harness/scratch';
import * as databases from '../../../harness/test-databases';

/** What is made here lasts until the file's tests are over. */
const own = scratch();
afterAll(own.end);

export const { atEnd, folder: scratchFolder } = own;
export const emptyDatabase = (kind?) => databases.emptyDatabase(own, kind);
export const migratedDatabase = () => databases.migratedDatabase(own);
export const onServer = (statement, url = process.env.TEST_DATABASE_URL) => query(url, statement);
