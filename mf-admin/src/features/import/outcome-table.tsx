import { IMPORT_OUTCOMES, type ImportedRow, type ImportOutcome } from '@haazir/schema';
import {
  Badge,
  Button,
  Card,
  type Column,
  DataTable,
  Muted,
  Pager,
  Row as Line,
  type Tone,
  usePager,
} from '@haazir/shell/ui';
import { useState } from 'react';

const PAGE_SIZE = 100;

const OUTCOMES: Record<ImportOutcome, [label: string, tone: Tone]> = {
  created: ['New', 'good'],
  updated: ['Updated', 'accent'],
  unchanged: ['Unchanged', 'neutral'],
  skipped: ['Skipped', 'caution'],
};

export function OutcomeTable<Row extends ImportedRow>({
  rows,
  columns,
}: {
  rows: Row[];
  columns: Column<Row>[];
}) {
  const [only, setOnly] = useState<ImportOutcome>();
  const shown = only ? rows.filter(({ outcome }) => outcome === only) : rows;
  const paging = usePager(PAGE_SIZE, [only, shown.length]);
  const end = (paging.index + 1) * PAGE_SIZE;
  const allColumns: Column<Row>[] = [
    ...columns,
    { id: 'line', label: 'Line', kind: 'number', cell: ({ line }) => line },
    {
      id: 'outcome',
      label: 'Outcome',
      cell: ({ outcome }) => <Badge tone={OUTCOMES[outcome][1]}>{OUTCOMES[outcome][0]}</Badge>,
    },
    { id: 'reason', label: 'Reason', kind: 'full', cell: ({ reason }) => reason && <Muted>{reason}</Muted> },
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
      </Line>
      <Card flush>
        <DataTable
          caption="Rows of the sheet"
          columns={allColumns}
          rows={shown.slice(end - PAGE_SIZE, end)}
          rowKey={({ line }) => String(line)}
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
