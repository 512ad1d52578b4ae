import { placementLabel, STANDING_LABELS } from '@haazir/schema';
import { PrintSheet } from '@haazir/shell/ui';
import type { ShortageRowFragment } from '../../../generated/graphql';
import { figuresIn, subjectsIn } from './shortage-table';

interface Props {
  collegeName: string;
  rows: ShortageRowFragment[];
  subjects: { code: string; name: string }[];
  about: string[];
}

const STARS = { meets: '', condonable: '*', below: '**' };

function cellOf(figures: ShortageRowFragment['overall'] | undefined) {
  if (!figures) return null;
  const text = `${figures.attendedSessions}/${figures.totalSessions} · ${figures.percentage}%${STARS[figures.standing]}`;
  return figures.standing === 'meets' ? text : <b>{text}</b>;
}

/** A sheet for each section, with that section's subjects. */
export function ShortagePrint({ collegeName, rows, subjects, about }: Props) {
  const sections = new Map<string, ShortageRowFragment[]>();
  for (const row of rows)
    sections.set(placementLabel(row.student), [...(sections.get(placementLabel(row.student)) ?? []), row]);

  return [...sections].map(([section, students]) => {
    const taken = subjectsIn(students, subjects);
    return (
      <PrintSheet
        key={section}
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
              <tr key={row.student.id}>
                <td>{row.student.rollNumber}</td>
                <td>{row.student.name}</td>
                {taken.map(({ code }) => (
                  <td key={code}>{cellOf(figuresIn(row, code))}</td>
                ))}
                <td>{cellOf(row.overall)}</td>
                <td>{STANDING_LABELS[row.overall.standing]}</td>
                <td />
              </tr>
            ))}
          </tbody>
        </table>
        <p>
          * Below requirement, but condonable. ** Below requirement.{' '}
          {taken.map(({ code, name }) => `${code}: ${name}.`).join(' ')}
        </p>
      </PrintSheet>
    );
  });
}
