import { noInput } from '@haazir/schema';
import { execute, Sql, sql } from '../../db/sql';
import { toCsv } from '../../sheets/write/csv';
import type { Cell } from '../../sheets/write/download';
import { inHelpings } from '../../sheets/write/helpings';
import { streamZip, type ZipEntry } from '../../sheets/write/zip';
import { can } from '../access/capabilities';
import { audit } from '../core/audit';
import { type ActorContext, type Context } from '../core/context';
import { inTransaction, query } from '../core/use-case';
import { exportFilesOf, type Owner } from './files';

type ExportFile = ReturnType<typeof exportFilesOf>[number];

/** Read a piece at a time, in no transaction, so that a slow download holds nothing up. */
async function* csvOf({ em }: Context, { columns, rows, parts }: ExportFile) {
  const names = columns.split(/,\s*/);
  yield toCsv([names]);
  const keys = parts
    ? await execute<{ key: string }>(em, sql`select key::text from (${parts}) parts (key) order by 1`)
    : [undefined];
  // Through JSON, which writes instants in ISO 8601.
  const cells = new Sql(names.map((name) => `to_json(${name}) #>> '{}'`).join(), []);
  for (const part of keys) {
    const found = await execute<{ cells: Cell[] }>(
      em,
      sql`select to_json(array[${cells}]) as cells from ${rows} ${part ? sql`and part = ${part.key}` : sql``} order by ${new Sql(names.slice(0, 2).join(), [])}`,
    );
    for await (const helping of inHelpings([found.map((row) => row.cells)])) yield toCsv(helping, false);
  }
}

async function* entriesOf(context: Context, owner: Owner): AsyncGenerator<ZipEntry> {
  for (const file of exportFilesOf(owner)) {
    yield [`${file.name}.csv`, csvOf(context, file)];
    if (file.name !== 'certificates') continue;
    for (const { id, name } of await execute<{ id: string; name: string }>(
      context.em,
      sql`select id, name from ${file.rows}`,
    )) {
      const found = await execute<{ content: Buffer }>(
        context.em,
        sql`select content from certificate where id = ${id}`,
      );
      yield [`certificates/${id}${name.slice(name.lastIndexOf('.'))}`, found.map(({ content }) => content)];
    }
  }
}

async function exported(context: ActorContext, studentId?: string) {
  const { actor } = context;
  const person = studentId ? actor : undefined;
  await inTransaction(context, (inner) =>
    Promise.resolve(
      audit(inner, 'data.exported', { person, newValue: person ? 'Their own' : 'The whole college' }),
    ),
  );
  return streamZip(entriesOf(context, { collegeId: actor.collegeId, studentId }));
}

export const exportCollege = query({
  needs: can.manageCollege,
  heavy: true,
  input: noInput,
  run: (context) => exported(context),
});

export const exportOwnData = query({
  needs: can.attend,
  heavy: true,
  input: noInput,
  run: (context) => exported(context, context.actor.id),
});
