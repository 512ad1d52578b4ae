import { ATTENDANCE_ROWS } from './attendance';
import { MESSAGE_ROWS } from './messages';
import { TERM_END_ROWS } from './term-end';

/** Every operation: the REST call, the GraphQL field, who gets what, and the id and input that both are given. */
export const ROWS = [...ATTENDANCE_ROWS, ...MESSAGE_ROWS, ...TERM_END_ROWS];

// An admin is answered at a file's address under /office as at the one under /admin.
ROWS.push(
  ...ROWS.filter(([call]) => /^\w+ \/admin\/(?!duties).*(import|\.csv|\.xlsx)/.test(call ?? '')).map(
    ([call, , ...rest]) => [call.replace('/admin', '/office'), null, ...rest],
  ),
);
