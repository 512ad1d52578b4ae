import { adminPath } from '@haazir/shell/sdk';
import { Card, type Column, DataTable } from '@haazir/shell/ui';
import { createSearchParams, Link } from 'react-router';
import { graphql } from '../../../generated';
import type { SectionDayFragment } from '../../../generated/graphql';

graphql(`
  fragment SectionDay on SectionDay {
    label
    department
    batch
    section
    studentCount
    belowCount
    dueCount
    cameCount
    figures {
      percentage
      totalSessions
    }
  }
`);

function shortageOf({ department, batch, section }: SectionDayFragment): string {
  const filter = { department: department ?? [], batch: batch ? String(batch) : [], section: section ?? [] };
  return adminPath(`/attendance?${createSearchParams(filter).toString()}`);
}

const COLUMNS: Column<SectionDayFragment>[] = [
  {
    id: 'label',
    label: 'Section',
    cell: (row) => (row.section ? <Link to={shortageOf(row)}>{row.label}</Link> : row.label),
  },
  {
    id: 'students',
    label: 'Students',
    kind: 'number',
    cell: ({ studentCount }) => `${studentCount} students`,
  },
  {
    id: 'came',
    label: 'On the Day',
    kind: 'number',
    cell: ({ cameCount, dueCount }) =>
      dueCount > 0 ? `${cameCount} came, ${dueCount - cameCount} missed all` : 'No sessions',
  },
  {
    id: 'overall',
    label: 'So Far',
    kind: 'number',
    sortBy: ({ figures }) => figures.percentage,
    cell: ({ figures }) => (figures.totalSessions > 0 ? `${figures.percentage}%` : 'No sessions yet'),
  },
  {
    id: 'below',
    label: 'Short',
    kind: 'number',
    sortBy: ({ belowCount }) => belowCount,
    cell: ({ belowCount }) => `${belowCount} short`,
  },
];

export function SectionsCompared({ sections }: { sections: SectionDayFragment[] }) {
  return (
    sections.length > 1 && (
      <Card title="Sections" flush>
        <DataTable caption="Sections" columns={COLUMNS} rows={sections} rowKey={({ label }) => label} />
      </Card>
    )
  );
}
