import { type Sql, sql } from '../../db/sql';
import { endOfSpans } from '../ledger/spans';
import { unsubscribedAt } from '../people/guardians';

// docs/data.md describes each of these files, and a test keeps the two equal. No secret or code is in any.

export interface Owner {
  collegeId: string | null;
  /** Left out, the whole college's. */
  studentId?: string;
}

interface ExportFile {
  name: string;
  columns: string;
  /** What follows `from`. It has a column `part`, by which a long file is read in pieces. */
  rows: Sql;
  /** It is left out of a student's own download. */
  collegeOnly?: true;
  /** Selects the values of `part`. Left out, the file is read at once. */
  parts?: Sql;
}

export function exportFilesOf({ collegeId, studentId }: Owner): ExportFile[] {
  const isOfCollege = sql`college_id = ${collegeId}`;
  const people = studentId
    ? sql`select ${studentId}::uuid`
    : sql`select id from user_account where ${isOfCollege}`;
  const classes = studentId
    ? sql`select class_id from enrollment where student_id = ${studentId}`
    : sql`select id from class where ${isOfCollege}`;
  const isOwn = studentId ? sql`student_id = ${studentId}` : sql`true`;
  const [inClasses, ofPeople] = [sql`class_id in (${classes})`, sql`student_id in (${people})`];
  const terms = studentId
    ? sql`select term_id from class where id in (${classes})`
    : sql`select id from term where ${isOfCollege}`;
  const inTerms = sql`term_id in (${terms})`;
  const everyone = sql`${people} union select student_id from enrollment where ${inClasses} and ${isOwn}`;
  const file = (name: string, columns: string, rows: Sql, more: Partial<ExportFile> = {}) => ({
    name,
    columns,
    rows,
    ...more,
  });
  const collegeOnly = { collegeOnly: true } as const;
  const rules = `required_percentage, condonable_percentage, count_start, weigh_by_periods, duty_leave, medical_leave, personal_leave, overall_percentage,
    overall_condonable_percentage, practicals_apart, duty_leave_cap, rounds_before_comparing, counts_half_days, afternoon_starts, lates_per_absence, condonation_cap, mark_slabs`;
  const decision = 'state, answer, decided_at, decided_by_name';
  const leave = sql`select id from leave_request where ${studentId ? isOwn : isOfCollege}`;

  return [
    file(
      'college',
      'id, name, code, address, city, state, pincode, time_zone, letterhead, letter, guardian_basis, retention_months',
      sql`college left join stationery on college_id = id left join message_rules using (college_id) where id = ${collegeId}`,
      collegeOnly,
    ),
    file(
      'terms',
      `id, name, first_day, last_day, closed_at, locked_through, ${rules}`,
      sql`term where id in (${terms})`,
    ),
    file('departments', 'id, name', sql`department where ${isOfCollege}`, collegeOnly),
    file(
      'people',
      'id, external_id, role, teaching, name, email, roll_number, department, batch, section, lab_group, confirmed, created_at, deactivated_at, left_at, erased_at',
      sql`user_account where id in (${people})`,
    ),
    file(
      'guests',
      'id, name, email',
      sql`user_account where id in (${everyone}) and id not in (${people})`,
      collegeOnly,
    ),
    file(
      'past_placements',
      'user_id, replaced_on, department, batch, section, lab_group',
      sql`past_placement where user_id in (${people})`,
    ),
    file(
      'closed_term_students',
      'term_id, student_id, name, email, roll_number, department, batch, section, lab_group, left_at',
      sql`closed_term_student where ${inTerms} and ${isOwn}`,
    ),
    file(
      'closed_term_leave',
      'term_id, student_id, kind, start_time, end_time',
      sql`closed_term_leave where ${inTerms} and ${isOwn}`,
    ),
    file(
      'duties',
      'id, user_id, kind, department, batch, section, first_day, last_day',
      sql`duty where ${isOfCollege}`,
      collegeOnly,
    ),
    file('advisees', 'duty_id, student_id', sql`advisee where ${ofPeople}`, collegeOnly),
    file('subjects', 'id, code, name, description, credits', sql`subject where ${isOfCollege}`, collegeOnly),
    file(
      'classes',
      'id, external_id, term_id, subject_id, professor_id, subject_code, subject_name, practical, department, batch, section, lab_group, archived_at',
      sql`class where id in (${classes})`,
    ),
    file('co_teachers', 'class_id, professor_id, last_day', sql`co_teacher where ${inClasses}`, collegeOnly),
    file(
      'enrollments',
      'id, class_id, student_id, status, created_at, spans, ended_at, moved_to_id, first_counted_day, brought_until, brought_attended, brought_total',
      sql`(select *, ${endOfSpans} as ended_at, class_id as part from enrollment e where ${inClasses} and ${isOwn}) e where true`,
      { parts: studentId ? undefined : classes },
    ),
    file(
      'own_requirements',
      'term_id, student_id, percentage, ground',
      sql`own_requirement where ${ofPeople}`,
    ),
    file(
      'sessions',
      'id, class_id, start_time, end_time, ended_at, periods, lecture_id, lecture_start, topic, description, from_paper',
      sql`(select *, class_id as part from attendance_session where ${inClasses}) s where true`,
      { parts: classes },
    ),
    file(
      'marks',
      'session_id, student_id, status, method, marked_at, set_by_id',
      sql`(select m.*, class_id as part from attendance_session s join mark m on m.session_id = s.id where ${isOwn}) m where true`,
      { parts: classes },
    ),
    file(
      'bells',
      'bells_id, bells_name, name, starts, ends, is_break, afternoon',
      sql`bell_period join (select id as bells_id, name as bells_name from bells where ${isOfCollege}) b using (bells_id) where true`,
      collegeOnly,
    ),
    file(
      'calendar_patterns',
      'term_id, first_day, weekdays, rotation, starts_with',
      sql`calendar_pattern where ${inTerms}`,
      collegeOnly,
    ),
    file(
      'calendar_days',
      'term_id, day, follows, note, shifts',
      sql`calendar_day where ${inTerms}`,
      collegeOnly,
    ),
    file(
      'slots',
      'id, series_id, class_id, timetable_day, starts, ends, periods, room, first_day, last_day',
      sql`slot where ${inClasses}`,
      collegeOnly,
    ),
    file(
      'lecture_changes',
      'lecture_id, class_id, day, cancel_reason, cover_id, moved_day, starts, ends, room',
      sql`lecture_change where ${inClasses}`,
      collegeOnly,
    ),
    file(
      'leave',
      `id, created_at, student_id, kind, start_time, end_time, details, ${decision}`,
      sql`leave_request where id in (${leave})`,
    ),
    file(
      'leave_steps',
      'leave_request_id, position, desk, decided_by_name, decided_at, answer',
      sql`leave_step where leave_request_id in (${leave})`,
    ),
    file(
      'corrections',
      `id, created_at, session_id, student_id, details, ${decision}`,
      sql`correction_request where ${isOwn} and session_id in (select id from attendance_session where ${inClasses})`,
    ),
    file(
      'late_changes',
      `id, created_at, class_id, asked_by_id, summary, reason, ${decision}`,
      sql`change_request where ${inClasses}`,
      collegeOnly,
    ),
    file('follow_ups', 'student_id, day, author_name, text', sql`follow_up where ${ofPeople}`, collegeOnly),
    file(
      'guardians',
      'id, student_id, name, email, phone, basis, unsubscribed_at',
      sql`(select *, ${unsubscribedAt} from guardian g) g where ${ofPeople}`,
    ),
    file(
      'guardian_messages',
      'created_at, student_id, kind, recipient, subject, text, state',
      sql`(select *, left(student_id::text, 2) as part from guardian_message where ${ofPeople}) m where true`,
      { parts: sql`select distinct left(student_id::text, 2) from guardian_message where ${ofPeople}` },
    ),
    file(
      'publications',
      `id, created_at, number, kind, term_id, through, department, objections_until, published_by_name${studentId ? '' : ', notes'}`,
      sql`publication where ${isOfCollege}`,
    ),
    file(
      'published_lines',
      'publication_id, student_id, name, roll_number, eligibility, subjects, differences, remarks',
      sql`(select *, publication_id as part from publication_line where ${isOwn}) l where true`,
      { parts: sql`select id from publication where ${isOfCollege}` },
    ),
    file(
      'objections',
      `id, created_at, publication_id, student_id, subject_code, details, ${decision}`,
      sql`objection where ${ofPeople}`,
    ),
    file(
      'condonations',
      'id, created_at, term_id, student_id, ground, details, state, subject_codes, recommended, reviewed_by_name, review_note, order_number, fee_receipt, decided_at, decided_by_name, decision_note',
      sql`condonation where ${ofPeople}`,
    ),
    file(
      'certificates',
      'id, created_at, leave_request_id, condonation_id, name',
      sql`certificate where (leave_request_id in (${leave}) or condonation_id in (select id from condonation where ${ofPeople}))`,
    ),
    file(
      'audit_trail',
      'created_at, action, actor_id, actor_name, person_id, person_name, class_id, class_name, session_id, old_value, new_value, reason',
      sql`(select *, left(id::text, 1) as part from audit_entry where ${isOfCollege}) a where true`,
      { ...collegeOnly, parts: sql`select to_hex(n) from generate_series(0, 15) n` },
    ),
  ].filter((each) => !(studentId && each.collegeOnly));
}
