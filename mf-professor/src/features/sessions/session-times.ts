import { lengthProblems, type Problem, problemsOf, sessionInput, startProblems } from '@haazir/schema';
import { fromLocalField } from '@haazir/shell/ui';

export interface TimeFields {
  startTime: string;
  endTime: string;
}

/** A form's fields as the timestamps to send. One that still shows its default stands for `untouched`'s value. */
export function timestampsOf(fields: TimeFields, defaults: TimeFields, untouched: TimeFields): TimeFields {
  const read = (name: keyof TimeFields) =>
    fields[name] === defaults[name] ? untouched[name] : fromLocalField(fields[name]);
  return { startTime: read('startTime'), endTime: read('endTime') };
}

/** The server's own checks. Pass `now` only when the start is a newly chosen one. */
export function checkSession(input: TimeFields & { description?: string }, now?: Date): Problem[] {
  const { data, error } = sessionInput.safeParse(input);
  if (error) return problemsOf(error);
  return [...(now ? startProblems(data, now) : []), ...lengthProblems(data)];
}
