import { OVERALL } from '@haazir/schema';
import { anyOf, executePrepared, sql } from '../../db/sql';
import type { Context } from '../core/context';
import type { Figures } from '../ledger/figures';

/** A condonation that was granted. */
export interface Condoned {
  orderNumber: string;
  codes: string[];
  classIds: string[];
}

interface Judged {
  code: string;
  classIds: string[];
  figures: Figures;
}

/** By student. */
export async function condonedIn({ em }: Context, terms: { id: string }[], studentIds?: string[]) {
  const rows = await executePrepared<{ id: string; orders: Condoned[] }>(
    em,
    sql`select student_id as id,
          json_agg(json_build_object('orderNumber', order_number, 'codes', lower(subject_codes)::json, 'classIds', class_ids::json) order by decided_at) as orders
        from condonation where state = 'granted' and term_id = ${anyOf(terms.map(({ id }) => id))}
          ${studentIds ? sql`and student_id = ${anyOf(studentIds)}` : sql``} group by 1`,
  );
  return new Map(rows.map(({ id, orders }) => [id, orders]));
}

/** An order covers a subject while it stays condonable: by its code or, once recoded or split into a practical, by its classes. */
export function isCondoned({ code, classIds, figures }: Judged, orders: Condoned[]): boolean {
  return (
    figures.standing === 'condonable' &&
    orders.some(
      (order) =>
        order.codes.includes(code.toLowerCase()) ||
        (classIds.length > 0 && classIds.every((id) => order.classIds.includes(id))),
    )
  );
}

/** Why a student is judged otherwise than their percentages suggest. Null when they are not. */
export function remarksOn(
  { subjects, overall }: { subjects: Judged[]; overall: Figures },
  orders: Condoned[] = [],
): string | null {
  const remarks = orders.flatMap((order) => {
    const covered = [...subjects, { code: OVERALL, classIds: [], figures: overall }].filter((line) =>
      isCondoned(line, [order]),
    );
    return covered.length > 0
      ? `Condoned in ${covered.map(({ code }) => code).join(', ')} by order ${order.orderNumber}.`
      : [];
  });
  if (overall.own) remarks.push(`Own requirement of ${overall.own.percentage}%.`);
  return remarks.join(' ') || null;
}
