import type { ReactNode } from 'react';
import { Badge, Card, Muted, StandingBadge } from '../../../ui';
import { graphql } from '../../generated';
import type { RecordFiguresFragment, StudentPageQuery } from '../../generated/graphql';
import styles from './student.module.css';
import { useCan } from '../../../sdk';
import { OwnRequirementButton } from './own-requirement';

graphql(`
  fragment RecordFigures on AttendanceFigures {
    attendedSessions
    totalSessions
    percentage
    standing
    requiredPercentage
    mustAttend
    inHalfDays
    ownRequirementGround
  }
`);

interface RowProps {
  name: ReactNode;
  figures: RecordFiguresFragment;
  isOver: boolean;
}

function FigureRow({ name, figures, isOver }: RowProps) {
  const { attendedSessions, totalSessions, percentage, standing, mustAttend } = figures;
  return (
    <tr>
      <th scope="row">
        {name}
        {!isOver && Boolean(mustAttend) && <Muted>Must attend the next {mustAttend}</Muted>}
      </th>
      <td>
        {attendedSessions}/{totalSessions}
      </td>
      <td>{totalSessions > 0 && `${percentage}%`}</td>
      <td>{totalSessions > 0 ? <StandingBadge standing={standing} /> : <Badge>No sessions yet</Badge>}</td>
    </tr>
  );
}

export function Subjects({
  record: {
    student,
    remarks,
    shown: { term, overall, subjects },
  },
  onChange,
}: {
  record: NonNullable<StudentPageQuery['studentRecord']>;
  onChange: () => void;
}) {
  const maySet = useCan()('manageCollege') && term?.closedAt === null;
  const isOver = Boolean(term?.closedAt);
  const required = subjects[0]?.figures.requiredPercentage;
  return (
    <Card
      title={`${term?.name ?? 'Subjects'}${isOver ? ' (closed)' : ''}`}
      actions={required && <Muted>{required}% required</Muted>}
    >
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
              isOver={isOver}
            />
          ))}
        </tbody>
        {overall && (
          <tfoot>
            <FigureRow
              name={`Overall${overall.inHalfDays ? ', in half-days' : ''}${overall.requiredPercentage === required ? '' : ` (${overall.requiredPercentage}% required)`}`}
              figures={overall}
              isOver={isOver}
            />
          </tfoot>
        )}
      </table>
      {remarks && (
        <p>
          {remarks} {overall?.ownRequirementGround && `Its ground: ${overall.ownRequirementGround}`}
        </p>
      )}
      {maySet && overall && (
        <div className={styles.unprinted}>
          <OwnRequirementButton
            studentId={student.id}
            termId={term.id}
            figures={overall}
            onChange={onChange}
          />
        </div>
      )}
    </Card>
  );
}
