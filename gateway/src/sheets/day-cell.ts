import { DAY } from '@haazir/schema';

const MONTHS = 'jan feb mar apr may jun jul aug sep oct nov dec'.split(' ');
const SPREADSHEET_DAY_ZERO = Date.UTC(1899, 11, 30);

/** A day as offices write it, day first, or as a workbook stores it. What is neither comes back as it is, to be refused. */
export function dayIn(cell: string): string {
  if (/^\d{5}(\.\d+)?$/.test(cell))
    return new Date(SPREADSHEET_DAY_ZERO + Number(cell) * DAY).toISOString().slice(0, 10);
  const [, first = '', month = '', last = ''] =
    /^(\d{1,4})[-/. ]+(\d{1,2}|[a-z]{3,9})[-/., ]+(\d{1,4})(?:[ T]\d\d?:.*)?$/i.exec(cell) ?? [];
  if (!month) return cell;
  const [year, day] = first.length === 4 ? [first, last] : [last.length === 2 ? `20${last}` : last, first];
  const number = Number(month) || MONTHS.indexOf(month.slice(0, 3).toLowerCase()) + 1;
  return `${year}-${String(number).padStart(2, '0')}-${day.padStart(2, '0')}`;
}
