import type * as z from 'zod';

export interface Problem {
  field: string | null;
  message: string;
}

/** The first complaint about each field: what a form shows and what the API answers. */
export function problemsOf(error: z.ZodError): Problem[] {
  const messages = new Map<string | null, string>();
  for (const { path, message } of error.issues) {
    const field = path[0] === undefined ? null : String(path[0]);
    if (!messages.has(field)) messages.set(field, message);
  }
  return [...messages].map(([field, message]) => ({ field, message }));
}
