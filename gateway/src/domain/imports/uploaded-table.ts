import type * as z from 'zod';
import { SheetError } from '../../sheets/sheet';
import { type Layout, readTable, sheetInput, type Table } from '../../sheets/table';
import type { Context } from '../core/context';
import { DomainError } from '../core/domain-error';

/** Finds the table in an uploaded file, or refuses the file as the input at fault. */
export async function readUploadedTable<Field extends string>(
  { hasGone }: Context,
  input: z.output<typeof sheetInput>,
  layout: Layout<Field>,
): Promise<Table<Field>> {
  try {
    return await readTable(input, layout, hasGone);
  } catch (error) {
    if (!(error instanceof SheetError)) throw error;
    if (error.kind === 'tooLarge') throw new DomainError('TOO_LARGE', error.message);
    throw new DomainError('INVALID_INPUT', error.message, {
      field: error.kind === 'unknownColumn' ? 'columns' : 'file',
    });
  }
}
