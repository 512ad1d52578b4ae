import { IMPORT_OUTCOMES, type ImportedRow, type ImportOutcome } from '@haazir/schema';
import {
  Badge,
  Button,
  Card,
  type Column,
  DataTable,
  Row as Line,
  Muted,
  Pager,
  type Tone,
  usePager,
} from '@haazir/shell/ui';
import { ReactNode, useState } from 'react';

const PAGE_SIZE = 100;

const OUTCOMES: Record<ImportOutcome, [label: string, tone: Tone]> = {
  created: ['New', 'good'],
  updated: ['Updated', 'accent'],
  unchanged: ['Unchanged', 'neutral'],
  skipped: ['Skipped', 'caution'],
};

const MOST_CHANGES = 6;

function Reason({ row: { reason, changes = [] } }: { row: ImportedRow }) {
  return (
    <>
      {reason && <Muted>{reason}</Muted>}
      {changes.slice(0, MOST_CHANGES).map(({ field, before, after }) => (
        <Muted key={field}>
          {field.charAt(0).toUpperCase() + field.slice(1)}: {before ?? 'none'} →{' '}
          <strong>{after ?? 'none'}</strong>
        </Muted>
      ))}
      {changes.length > MOST_CHANGES && <Muted>And {changes.length - MOST_CHANGES} more.</Muted>}
    </>
  );
}

export function OutcomeTable<Row extends ImportedRow>({
  rows,
  columns,
  children,
}: {
  rows: Row[];
  columns: Column<Row>[];
  /** Beside the filters. */
  children?: ReactNode;
}) {
  const [only, setOnly] = useState<ImportOutcome>();
  const shown = only ? rows.filter(({ outcome }) => outcome === only) : rows;
  const paging = usePager(PAGE_SIZE, [only, shown.length]);
  const end = (paging.index + 1) * PAGE_SIZE;
  const allColumns: Column<Row>[] = [
    ...columns,
    { id: 'line', label: 'Line', kind: 'number', cell: ({ line, tab }) => (tab ? `${tab}, ${line}` : line) },
    {
      id: 'outcome',
      label: 'Outcome',
      cell: ({ outcome }) => <Badge tone={OUTCOMES[outcome][1]}>{OUTCOMES[outcome][0]}</Badge>,
    },
    { id: 'reason', label: 'Reason', kind: 'full', cell: (row) => <Reason row={row} /> },
  ];
  return (
    <>
      <Line>
        <Button aria-pressed={!only} onClick={() => setOnly(undefined)}>
          All {rows.length}
        </Button>
        {IMPORT_OUTCOMES.map((outcome) => (
          <Button key={outcome} aria-pressed={only === outcome} onClick={() => setOnly(outcome)}>
            {OUTCOMES[outcome][0]} {rows.filter((row) => row.outcome === outcome).length}
          </Button>
        ))}
        {children}
      </Line>
      <Card flush>
        <DataTable
          caption="Rows of the sheet"
          columns={allColumns}
          rows={shown.slice(end - PAGE_SIZE, end)}
          rowKey={(row) => String(shown.indexOf(row, end - PAGE_SIZE))}
        />
      </Card>
      <Pager
        paging={paging}
        list={{
          totalCount: shown.length,
          pageInfo: { hasNextPage: end < shown.length, endCursor: String(end) },
        }}
      />
    </>
  );
}
