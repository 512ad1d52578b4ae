import { optional } from '@haazir/schema';
import * as z from 'zod';

// A form that sends back all that it showed would undo what someone else has changed since. So an update that
// replaces its fields takes `only`: the names of those that its sender changed.

export function onlyOf<Shape extends z.ZodRawShape>({ shape }: z.ZodObject<Shape>) {
  const fields = Object.keys(shape) as (keyof Shape & string)[];
  return optional(z.array(z.enum(fields, `only may name ${fields.join(', ')}`)));
}

/** Whether saving these would change anything. */
export function differs<Row extends object>(row: Row, changes: Partial<Row>): boolean {
  return (Object.keys(changes) as (keyof Row)[]).some((field) => changes[field] !== row[field]);
}

/** The given values that are to be saved: all of them, or those that `only` names. */
export function chosen<Values extends object>(given: Values, only?: (keyof Values)[]): Partial<Values> {
  if (!only) return given;
  return Object.fromEntries(only.map((field) => [field, given[field]])) as Partial<Values>;
}
