import { placementKey, placementLabel, STANDING_LABELS } from '@haazir/schema';
import { PrintSheet } from '@haazir/shell/ui';
import type { ShortageRowFragment } from '../../../generated/graphql';
import { describeSubjects, figuresIn, subjectsIn } from './shortage-table';

interface Props {
  collegeName: string;
  rows: ShortageRowFragment[];
  subjects: { code: string; name: string }[];
  about: string[];
}

const STARS = { meets: '', condonable: '*', below: '**' };

function cellOf(figures: ShortageRowFragment['overall'] | undefined) {
  if (!figures) return null;
  if (figures.totalSessions === 0) return '–';
  const text = `${figures.attendedSessions}/${figures.totalSessions} · ${figures.percentage}%${STARS[figures.standing]}`;
  return figures.standing === 'meets' ? text : <b>{text}</b>;
}

/** A sheet for each section, with that section's subjects. */
export function ShortagePrint({ collegeName, rows, subjects, about }: Props) {
  const sections = new Map<string, ShortageRowFragment[]>();
  for (const row of rows)
    sections.set(placementKey(row.student), [...(sections.get(placementKey(row.student)) ?? []), row]);

  return [...sections].map(([key, students]) => {
    const section = placementLabel(students[0]?.student ?? {});
    const taken = subjectsIn(students, subjects);
    return (
      <PrintSheet
        key={key}
        title={`${collegeName}: shortage list${section && `, ${section}`}`}
        about={about}
        signatories={['Class Advisor', 'Head of Department', 'Principal']}
      >
        <table>
          <thead>
            <tr>
              <th>Roll No.</th>
              <th>Name</th>
              {taken.map(({ code }) => (
                <th key={code}>{code}</th>
              ))}
              <th>Overall</th>
              <th>Standing</th>
              <th>Signature</th>
            </tr>
          </thead>
          <tbody>
            {students.map((row) => (
              <tr key={row.student.email}>
                <td>{row.student.rollNumber}</td>
                <td>{row.student.name}</td>
                {taken.map(({ code }) => (
                  <td key={code}>{cellOf(figuresIn(row, code))}</td>
                ))}
                <td>{cellOf(row.overall)}</td>
                <td>
                  {row.overall.totalSessions > 0 ? STANDING_LABELS[row.overall.standing] : 'No sessions yet'}
                </td>
                <td />
              </tr>
            ))}
          </tbody>
        </table>
        <p>* Below requirement, but condonable. ** Below requirement. {describeSubjects(taken)}</p>
      </PrintSheet>
    );
  });
}
