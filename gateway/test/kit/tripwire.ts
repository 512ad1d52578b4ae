const changed = (...columns) =>
  columns.map((column) => `old.${column} is distinct from new.${column}`).join(' or ');
const BROUGHT = ['brought_until', 'brought_total', 'brought_attended'];
const RULES =
  'required_percentage condonable_percentage count_start weigh_by_periods duty_leave medical_leave personal_leave overall_percentage overall_condonable_percentage practicals_apart duty_leave_cap rounds_before_comparing counts_half_days afternoon_starts lates_per_absence mark_slabs';

/** Every write that can alter a figure: [table, operation, when]. A scan is left out, since it marks a running session. */
const WIRES = [
  ['mark', 'insert', `new.method = 'hand'`],
  ['mark', 'update'],
  ['mark', 'delete'],
  ['attendance_session', 'insert'],
  ['attendance_session', 'update', changed('class_id', 'start_time', 'lecture_start', 'periods')],
  ['attendance_session', 'delete'],
  ['enrollment', 'insert', `new.status = 'approved'`],
  [
    'enrollment',
    'update',
    `${changed('spans', 'moved_to_id')} or ('approved' in (old.status, new.status)
      and (${changed('status', 'class_id', 'student_id', 'created_at', 'first_counted_day', ...BROUGHT)}))`,
  ],
  ['enrollment', 'delete', `old.status = 'approved' or not upper_inf(old.spans)`],
  ['leave_request', 'insert', `new.state = 'approved'`],
  ['leave_request', 'update', `'approved' in (old.state, new.state)`],
  ['leave_request', 'delete', `old.state = 'approved'`],
  [
    'class',
    'update',
    changed(
      'subject_code',
      'practical',
      'professor_id',
      'college_id',
      'term_id',
      'archived_at',
      'archived_with_term',
      'closed_professor_confirmed',
    ),
  ],
  ['term', 'update', changed('locked_through', 'closed_at', ...RULES.split(' '))],
  ...['closed_term_student', 'closed_term_leave', 'own_requirement'].flatMap((table) =>
    ['insert', 'update', 'delete'].map((operation) => [table, operation]),
  ),
  ['college', 'update', changed('locked_through', ...RULES.split(' '))],
  ['user_account', 'update', `(new.role = 'professor' and ${changed('confirmed')}) or ${changed('left_at')}`],
];

/** From here on, the database refuses a write to figures that does not come through the ledger's gate. */
export async function setTripwire(haazir) {
  await haazir.sql(`create function trip() returns trigger language plpgsql as $$ begin
    if current_setting('haazir.gate', true) = 'open' or current_query() like '%by the test%' then return null; end if;
    raise 'This % of % must go through changeFigures', lower(tg_op), tg_table_name; end $$`);
  for (const [table, operation, when = 'true'] of WIRES)
    await haazir.sql(
      `create trigger trip_${operation} after ${operation} on ${table} for each row when (${when}) execute function trip()`,
    );
}
