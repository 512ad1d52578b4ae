import { STANDING_LABELS } from '@haazir/schema';
import { Badge, type Column, DataTable, Row, StandingBadge, Titled } from '@haazir/shell/ui';
import { graphql } from '../../../generated';
import type { ShortageRowFragment } from '../../../generated/graphql';

graphql(`
  fragment ShortageRow on ShortageRow {
    student {
      id
      name
      email
      rollNumber
      department
      batch
      section
    }
    overall {
      attendedSessions
      totalSessions
      percentage
      standing
    }
    subjects {
      code
      figures {
        attendedSessions
        totalSessions
        percentage
        standing
      }
    }
  }
`);

const MOST_COLUMNS = 7;

type Figures = ShortageRowFragment['overall'];

/** The subjects that any of these students takes, in the order of `all`. */
export function subjectsIn<Subject extends { code: string }>(
  rows: ShortageRowFragment[],
  all: Subject[],
): Subject[] {
  const taken = new Set(rows.flatMap(({ subjects }) => subjects.map(({ code }) => code)));
  return all.filter(({ code }) => taken.has(code));
}

export function figuresIn({ subjects }: ShortageRowFragment, code: string): Figures | undefined {
  return subjects.find((subject) => subject.code === code)?.figures;
}

function Percentage({
  figures: { percentage, standing, totalSessions },
  code = '',
}: {
  figures: Figures;
  code?: string;
}) {
  if (standing === 'meets')
    return (
      <span>
        {code} {totalSessions > 0 ? `${percentage}%` : '–'}
      </span>
    );
  return (
    <Badge tone={standing === 'below' ? 'poor' : 'caution'}>
      {code} {percentage}% {STANDING_LABELS[standing]}
    </Badge>
  );
}

export function ShortageTable({
  rows,
  subjects,
}: {
  rows: ShortageRowFragment[];
  subjects: { code: string }[];
}) {
  const shown = subjectsIn(rows, subjects);
  const bySubject: Column<ShortageRowFragment>[] =
    shown.length <= MOST_COLUMNS
      ? shown.map(({ code }) => ({
          id: `subject ${code}`,
          label: code,
          kind: 'number',
          cell(row) {
            const figures = figuresIn(row, code);
            return figures && <Percentage figures={figures} />;
          },
        }))
      : [
          {
            id: 'subjects',
            label: 'Subjects',
            kind: 'full',
            cell: (row) => (
              <Row>
                {row.subjects.map((subject) => (
                  <Percentage key={subject.code} {...subject} />
                ))}
              </Row>
            ),
          },
        ];
  const columns: Column<ShortageRowFragment>[] = [
    {
      id: 'student',
      label: 'Student',
      cell: ({ student }) => <Titled title={student.name}>{student.rollNumber ?? student.email}</Titled>,
    },
    {
      id: 'overall',
      label: 'Overall',
      kind: 'full',
      cell: ({ overall }) => (
        <Titled
          title={
            <>
              {overall.percentage}% <StandingBadge standing={overall.standing} brief />
            </>
          }
        >
          {overall.attendedSessions} of {overall.totalSessions} overall
        </Titled>
      ),
    },
    ...bySubject,
  ];
  return (
    <DataTable caption="Shortage list" columns={columns} rows={rows} rowKey={({ student }) => student.id} />
  );
}
