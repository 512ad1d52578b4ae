import { type Placement, placementKey, placementLabel } from '@haazir/schema';
import { PrintSheet, type Stationery } from '@haazir/shell/ui';

interface PrintedRow extends Placement {
  name: string;
  rollNumber: string | null;
  verdict: string;
  remarks: string | null;
  /** The overall one comes last. `mark` follows the percentage, and makes it bold. */
  cells: { code: string; name: string; attended: number; total: number; percentage: number; mark: string }[];
}

interface Props {
  stationery: Stationery | null;
  title: string;
  about: string[];
  verdictHeading: string;
  /** What the marks mean. */
  legend: string;
  rows: PrintedRow[];
}

function cellOf(cell: PrintedRow['cells'][number] | undefined) {
  if (!cell) return null;
  const text = cell.total > 0 ? `${cell.attended}/${cell.total} · ${cell.percentage}%${cell.mark}` : '–';
  return cell.mark ? <b>{text}</b> : text;
}

/** A sheet for each section, with that section's subjects. */
export function SectionSheets({ title, verdictHeading, legend, rows, ...sheet }: Props) {
  const sections = new Map<string, PrintedRow[]>();
  for (const row of rows)
    if (!sections.get(placementKey(row))?.push(row)) sections.set(placementKey(row), [row]);

  return [...sections].map(([key, students]) => {
    const section = placementLabel(students[0] ?? {});
    const taken = [
      ...new Map(
        students.flatMap(({ cells }) => cells.slice(0, -1).map(({ code, name }) => [code, name] as const)),
      ),
    ].sort(([one], [other]) => one.localeCompare(other, 'en', { numeric: true }));
    return (
      <PrintSheet
        key={key}
        {...sheet}
        title={`${title}${section && `, ${section}`}`}
        signatories={['Class Adviser', 'Head of Department', 'Principal']}
      >
        <table>
          <thead>
            <tr>
              {[
                'Roll No.',
                'Name',
                ...taken.map(([code]) => code),
                'Overall',
                verdictHeading,
                'Signature',
              ].map((heading, index) => (
                <th key={index}>{heading}</th>
              ))}
            </tr>
          </thead>
          <tbody>
            {students.map(({ rollNumber, name, cells, verdict }, index) => (
              <tr key={index}>
                <td>{rollNumber}</td>
                <td>{name}</td>
                {taken.map(([code]) => (
                  <td key={code}>{cellOf(cells.find((cell) => cell.code === code))}</td>
                ))}
                <td>{cellOf(cells[cells.length - 1])}</td>
                <td>{verdict}</td>
                <td />
              </tr>
            ))}
          </tbody>
        </table>
        {students.map(
          ({ rollNumber, name, remarks }, index) =>
            remarks && (
              <p key={index}>
                {rollNumber ?? name}: {remarks}
              </p>
            ),
        )}
        <p>
          {legend} {taken.map(([code, name]) => `${code}: ${name}.`).join(' ')}
        </p>
      </PrintSheet>
    );
  });
}
