import type { ReactNode } from 'react';
import { Badge, Card, Muted, StandingBadge } from '../../../ui';
import { graphql } from '../../generated';
import type { RecordFiguresFragment, StudentPageQuery } from '../../generated/graphql';
import styles from './student.module.css';

graphql(`
  fragment RecordFigures on AttendanceFigures {
    attendedSessions
    totalSessions
    percentage
    standing
    requiredPercentage
    mustAttend
  }
`);

function FigureRow({ name, figures }: { name: ReactNode; figures: RecordFiguresFragment }) {
  const { attendedSessions, totalSessions, percentage, standing, mustAttend } = figures;
  return (
    <tr>
      <th scope="row">
        {name}
        {Boolean(mustAttend) && <Muted>Must attend the next {mustAttend}</Muted>}
      </th>
      <td>
        {attendedSessions}/{totalSessions}
      </td>
      <td>{totalSessions > 0 && `${percentage}%`}</td>
      <td>
        {totalSessions > 0 ? <StandingBadge standing={standing} brief /> : <Badge>No sessions yet</Badge>}
      </td>
    </tr>
  );
}

export function Subjects({
  shown: { term, overall, subjects },
}: NonNullable<StudentPageQuery['studentRecord']>) {
  const required = subjects[0]?.figures.requiredPercentage;
  return (
    <Card title={term?.name ?? 'Subjects'} actions={required && <Muted>{required}% required</Muted>}>
      <table className={styles.figures} aria-label="Subjects">
        <thead>
          <tr>
            <th scope="col">Subject</th>
            <th scope="col">Attended</th>
            <th scope="col">%</th>
            <th scope="col">Standing</th>
          </tr>
        </thead>
        <tbody>
          {subjects.map(({ code, name, countsOverall, figures }, index) => (
            <FigureRow
              key={index}
              name={`${code} ${name}${overall && !countsOverall ? ' (not counted overall)' : ''}`}
              figures={figures}
            />
          ))}
        </tbody>
        {overall && (
          <tfoot>
            <FigureRow name="Overall" figures={overall} />
          </tfoot>
        )}
      </table>
    </Card>
  );
}
