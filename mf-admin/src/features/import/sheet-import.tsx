import type { ImportedRow } from '@haazir/schema';
import { Banner, Button, Card, Choice, type Column, Row as Line, plural, Stack } from '@haazir/shell/ui';
import type { ReactNode } from 'react';
import styles from './import.module.css';
import { OutcomeTable } from './outcome-table';
import { SheetSource } from './sheet-source';
import type { SheetImportState } from './use-sheet-import';

interface Props<Row extends ImportedRow> {
  state: SheetImportState<Row>;
  /** What the sheet should hold. */
  hint: string;
  fields: Record<string, string>;
  columns: Column<Row>[];
  /** Further choices about how to read it. */
  options?: ReactNode;
  /** Offered once it is imported. */
  next: ReactNode;
}

/** Choose, preview and commit, for any kind of sheet. */
export function SheetImport<Row extends ImportedRow>({
  state,
  hint,
  fields,
  columns,
  options,
  next,
}: Props<Row>) {
  const { outcome, busy, sent, error } = state;
  const status = (
    <>
      {error && <Banner type="error">{error}</Banner>}
      {busy && (
        <label className={styles.progress} role="status">
          {sent < 1 ? 'Sending the file...' : 'Working through the rows...'}
          <progress value={sent < 1 ? sent : undefined} />
        </label>
      )}
    </>
  );
  if (!outcome)
    return (
      <>
        {status}
        <SheetSource hint={hint} onOpen={state.open} />
      </>
    );

  const {
    source,
    committed,
    result: { rows, headings, columns: chosen },
  } = outcome;
  const changes = rows.filter((row) => row.outcome === 'created' || row.outcome === 'updated').length;
  const skipped = rows.filter((row) => row.outcome === 'skipped').length;
  const choices = [
    ['', 'None'] as const,
    ...headings.map((heading, index) => [String(index), heading] as const),
  ];
  function choose(field: string, index: string) {
    const pairs = Object.entries({ ...chosen, [field]: index }).filter(([, column]) => column !== '');
    state.reread({ columns: pairs.map((pair) => pair.join(':')).join() });
  }

  const buttons = (
    <Line>
      <Button onClick={state.reset}>Start Over</Button>
      {state.stale ? (
        <Button variant="primary" busy={busy} onClick={() => state.reread()}>
          Update Preview
        </Button>
      ) : (
        <Button key="import" variant="primary" busy={busy} disabled={changes === 0} onClick={state.commit}>
          {changes > 0 ? `Import ${plural(changes, 'Row')}` : 'Nothing to Import'}
        </Button>
      )}
    </Line>
  );
  return (
    <>
      {status}
      {committed ? (
        <Banner type="success" action={next}>
          Imported {plural(changes, 'row')}.{skipped > 0 && ` ${skipped} skipped: the reasons are below.`}
        </Banner>
      ) : (
        <Card title={`Preview of ${source.name}`} actions={buttons}>
          <Stack>
            <div className={styles.columns}>
              {Object.entries(fields).map(([field, label]) => (
                <Choice
                  key={field}
                  label={label}
                  value={String(chosen[field] ?? '')}
                  options={choices}
                  onChange={(index) => choose(field, index)}
                />
              ))}
            </div>
            {options}
          </Stack>
        </Card>
      )}
      <OutcomeTable rows={rows} columns={columns} />
    </>
  );
}
