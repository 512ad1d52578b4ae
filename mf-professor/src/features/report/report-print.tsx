import { STANDING_LABELS } from '@haazir/schema';
import { PrintSheet, type Stationery } from '@haazir/shell/ui';
import type { ReportRowFragment } from '../../../generated/graphql';

interface Props {
  title: string;
  about: string[];
  stationery: Stationery | null | undefined;
  rows: ReportRowFragment[];
}

export function ReportPrint({ rows, ...sheet }: Props) {
  const hasMarks = rows.some(({ figures }) => figures.internalMarks !== null);
  return (
    <PrintSheet {...sheet} form="list" signatories={['Professor', 'Head of Department', 'Date']}>
      <table>
        <thead>
          <tr>
            {[
              'Roll No.',
              'Name',
              'Attended',
              '%',
              'Standing',
              ...(hasMarks ? ['Internal Marks'] : []),
              'Signature',
            ].map((heading) => (
              <th key={heading}>{heading}</th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map(
            ({
              student,
              figures: { attendedSessions, totalSessions, percentage, standing, internalMarks },
            }) => (
              <tr key={student.id}>
                <td>{student.rollNumber}</td>
                <td>{student.name}</td>
                <td>
                  {attendedSessions}/{totalSessions}
                </td>
                <td>{totalSessions > 0 && percentage}</td>
                <td>
                  {totalSessions > 0 &&
                    (standing === 'meets' ? STANDING_LABELS.meets : <b>{STANDING_LABELS[standing]}</b>)}
                </td>
                {hasMarks && <td>{internalMarks}</td>}
                <td />
              </tr>
            ),
          )}
        </tbody>
      </table>
    </PrintSheet>
  );
}
