// Keeps a copy of a college's records in a JSON file. Run it as often as you like:
//   HAAZIR_URL=https://attendance.example.edu HAAZIR_TOKEN=service.… node nightly-sync.mjs copy.json

import { existsSync, readFileSync, renameSync, writeFileSync } from 'node:fs';

/** @typedef {{ type: string, id: string, deleted: boolean, data: object | null }} Change */

const [, , file = 'copy.json'] = process.argv;
const { HAAZIR_URL, HAAZIR_TOKEN } = process.env;

/** @type {{ cursor: string, records: Record<string, Record<string, object | null>> }} */
const copy = existsSync(file) ? JSON.parse(readFileSync(file, 'utf8')) : { cursor: '', records: {} };

for (let hasMore = true; hasMore;) {
  const response = await fetch(`${HAAZIR_URL}/admin/changes?after=${copy.cursor}`, {
    headers: { authorization: `Bearer ${HAAZIR_TOKEN}` },
  });
  if (!response.ok) throw new Error(await response.text());
  /** @type {{ changes: Change[], cursor: string, hasMore: boolean }} */
  const page = await response.json();
  for (const { type, id, deleted, data } of page.changes) {
    const records = (copy.records[type] ??= {});
    if (deleted) delete records[id];
    else records[id] = data;
  }
  copy.cursor = page.cursor;
  hasMore = page.hasMore;
}

// The cursor is saved with the records, in one step, so a run that fails is simply run again.
writeFileSync(`${file}.new`, JSON.stringify(copy));
renameSync(`${file}.new`, file);
