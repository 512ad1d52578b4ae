import type * as z from 'zod';
import { SheetError } from '../../sheets/sheet';
import { type Layout, readTable, sheetInput, type Table } from '../../sheets/table';
import { DomainError } from '../core/domain-error';

/** Finds the table in an uploaded file, or refuses the file as the input at fault. */
export function readUploadedTable<Field extends string>(
  input: z.output<typeof sheetInput>,
  layout: Layout<Field>,
): Table<Field> {
  try {
    return readTable(input, layout);
  } catch (error) {
    if (!(error instanceof SheetError)) throw error;
    if (error.kind === 'tooLarge') throw new DomainError('TOO_LARGE', error.message);
    throw new DomainError('INVALID_INPUT', error.message, {
      field: error.kind === 'unknownColumn' ? 'columns' : 'file',
    });
  }
}
