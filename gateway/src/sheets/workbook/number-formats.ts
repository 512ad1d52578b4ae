import { DAY } from '@haazir/schema';
import { format, isDateFormat } from 'numfmt';
import type { Part } from './archive';
import { attributesOf } from './xml';

/** The built-in formats that change what a number says. The rest only add decimals or separators. */
const BUILT_IN: Record<string, string | undefined> = {
  1: '0',
  9: '0%',
  10: '0.00%',
  18: 'h:mm',
  19: 'h:mm',
  20: 'h:mm',
  21: 'h:mm',
};
const BUILT_IN_DATE = /^(1[4-7]|22|2[7-9]|3[0-6]|5[0-8])$/;

/** Turns a cell's stored number into its text. */
export type Shown = (stored: string) => string;

/** A long whole number keeps all its digits, where a spreadsheet would show 3.12E+11. Past fifteen, it has kept none itself. */
const plainly: Shown = (stored) => {
  const value = Number(stored);
  if (/^\d{1,15}$|^\d*[1-9]$/.test(stored) || Number.isNaN(value)) return stored;
  return Math.abs(value) >= 1e15
    ? value.toExponential(5).toUpperCase()
    : String(Number(value.toPrecision(15)));
};

/** As YYYY-MM-DD, with any time after it. The way that it is displayed could be taken for another day. */
function asDate(dayZero: number): Shown {
  return (stored) => {
    const moment = new Date(dayZero + Math.round((Number(stored) * DAY) / 60_000) * 60_000);
    return moment.toJSON()?.slice(0, 16).replace('T', ' ').replace(' 00:00', '') ?? stored;
  };
}

function shownBy(code: string | undefined, dayZero: number): Shown {
  if (!code || code.length > 255 || /^(general|@)$|#,#|e[+-]/i.test(code)) return plainly;
  if (isDateFormat(code) && /[dy]|mmm/i.test(code.replace(/\[[^\]]*]|"[^"]*"/g, ''))) return asDate(dayZero);
  return (stored) => {
    const text =
      stored.length > 15 && !stored.includes('.')
        ? ''
        : format(code, Number(stored), { throws: false, invalid: '' });
    return text.trim() || plainly(stored);
  };
}

/** By a cell's style: how its number is shown. */
export async function readNumberFormats(
  styles: Part | undefined,
  from1904: boolean,
): Promise<(style: string | undefined) => Shown> {
  const dayZero = from1904 ? Date.UTC(1904, 0, 1) : Date.UTC(1899, 11, 30);
  const codes = new Map(
    (await attributesOf(styles, 'numFmt', 'numFmts')).map(({ numFmtId, formatCode }) => [
      numFmtId,
      formatCode,
    ]),
  );
  const formatIds = (await attributesOf(styles, 'xf', 'cellXfs')).map(({ numFmtId }) => numFmtId);
  const known = new Map<string, Shown>();
  return (style) => {
    const id = formatIds[Number(style)] ?? '0';
    const shown =
      known.get(id) ?? shownBy(codes.get(id) ?? (BUILT_IN_DATE.test(id) ? 'd' : BUILT_IN[id]), dayZero);
    known.set(id, shown);
    return shown;
  };
}
