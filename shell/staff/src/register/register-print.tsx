import { OUTCOME_KEY, OUTCOME_NAMES } from '@haazir/schema';
import { formatShortDate, formatTime, PrintSheet, type Stationery } from '../../../ui';
import type {
  RegisterClassFragment,
  RegisterColumnFragment,
  RegisterRowFragment,
} from '../../generated/graphql';

/** As many as an A4 page has room for, beside the names and totals. */
const SESSIONS_A_SHEET = 24;

interface Props {
  stationery: Stationery | null | undefined;
  taught: RegisterClassFragment;
  columns: RegisterColumnFragment[];
  rows: RegisterRowFragment[];
  about: string[];
}

export function RegisterPrint({ stationery, taught, columns, rows, about }: Props) {
  const starts = Array.from(
    { length: Math.max(1, Math.ceil(columns.length / SESSIONS_A_SHEET)) },
    (_, index) => index * SESSIONS_A_SHEET,
  );
  const anyBrought = rows.some(({ figures }) => figures.broughtTotal > 0);
  const dates = columns.map(({ session }) => formatShortDate(session.startTime));
  function nameOf({ startTime, lectureStart }: RegisterColumnFragment['session']): string {
    const date = formatShortDate(startTime);
    return dates.indexOf(date) < dates.lastIndexOf(date)
      ? `${date}, ${formatTime(lectureStart ?? startTime)}`
      : date;
  }

  return starts.map((start, part) => (
    <PrintSheet
      key={start}
      stationery={stationery}
      title={`${stationery ? 'Register' : `${taught.collegeName}: register`} of ${taught.name}, ${taught.subjectCode}${starts.length > 1 ? ` (part ${part + 1} of ${starts.length})` : ''}`}
      about={[about.join(' '), taught.countingRules.description, OUTCOME_KEY]}
      signatories={[taught.professor.name, 'Head of Department', 'Date']}
    >
      <table>
        <thead>
          <tr>
            <th>Roll No.</th>
            <th>Name</th>
            {columns.slice(start, start + SESSIONS_A_SHEET).map(({ session }) => (
              <th key={session.id}>
                {nameOf(session)}
                {session.periods > 1 && ` ×${session.periods}`}
              </th>
            ))}
            {anyBrought && <th>Brought forward</th>}
            <th>In all</th>
            <th>%</th>
            <th>Signature</th>
          </tr>
        </thead>
        <tbody>
          {rows.map(({ student, outcomes, figures }) => (
            <tr key={student.id}>
              <td>{student.rollNumber}</td>
              <td>{student.name}</td>
              {outcomes.slice(start, start + SESSIONS_A_SHEET).map((outcome, index) => (
                <td key={index}>{outcome && OUTCOME_NAMES[outcome][0]}</td>
              ))}
              {anyBrought && (
                <td>
                  {figures.broughtAttended}/{figures.broughtTotal}
                </td>
              )}
              <td>
                {figures.attendedSessions}/{figures.totalSessions}
              </td>
              <td>{figures.standing === 'meets' ? figures.percentage : <b>{figures.percentage}*</b>}</td>
              <td />
            </tr>
          ))}
        </tbody>
      </table>
      <p>* Below requirement.</p>
      {columns.slice(start, start + SESSIONS_A_SHEET).map(
        ({ session }) =>
          session.topic && (
            <p key={session.id}>
              <b>{nameOf(session)}:</b> {session.topic}
            </p>
          ),
      )}
    </PrintSheet>
  ));
}
