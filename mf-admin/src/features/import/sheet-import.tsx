import type { ImportedRow } from '@haazir/schema';
import {
  Banner,
  Button,
  Card,
  type Column,
  Row as Line,
  plural,
  Stack,
  useQuickAction,
} from '@haazir/shell/ui';
import { Download } from 'lucide-react';
import type { ReactNode } from 'react';
import styles from './import.module.css';
import { OutcomeTable } from './outcome-table';
import { ReadingChoices } from './reading-choices';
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

type Outcome<Row extends ImportedRow> = NonNullable<SheetImportState<Row>['outcome']>;

function Preview<Row extends ImportedRow>({
  state,
  fields,
  columns,
  options,
  next,
  outcome: { source, committed, result },
}: Props<Row> & { outcome: Outcome<Row> }) {
  const saving = useQuickAction(
    () => state.saveSkipped(),
    'Failed to save the skipped rows. Please try again.',
  );
  const { busy } = state;
  const { rows = [], warnings, ended = 0 } = result;
  const changes = rows.filter((row) => row.outcome === 'created' || row.outcome === 'updated').length;
  const skipped = rows.filter((row) => row.outcome === 'skipped').length;
  const read = [...new Set(Object.values(result.columns))]
    .sort((one, other) => one - other)
    .map((index) => result.headings[index]);
  const buttons = (
    <Line>
      <Button onClick={state.reset}>Start Over</Button>
      {state.stale ? (
        <Button variant="primary" busy={busy} onClick={() => state.reread()}>
          Update Preview
        </Button>
      ) : (
        <Button
          key="import"
          variant="primary"
          busy={busy}
          disabled={changes + ended === 0}
          onClick={state.commit}
        >
          {changes > 0
            ? `Import ${plural(changes, 'Row')}`
            : ended > 0
              ? `End ${plural(ended, 'Slot')}`
              : 'Nothing to Import'}
        </Button>
      )}
    </Line>
  );
  return (
    <>
      {warnings.length > 0 && (
        <Banner type="warning">
          <strong>{committed ? 'About this file' : 'Check before you import'}</strong>
          <ul className={styles.warnings}>
            {warnings.map((warning) => (
              <li key={warning}>{warning}</li>
            ))}
          </ul>
        </Banner>
      )}
      {committed ? (
        <Banner type="success" action={next}>
          Imported {plural(changes, 'row')}.{skipped > 0 && ` ${skipped} skipped: the reasons are below.`}
        </Banner>
      ) : (
        <Card title={`Preview of ${source.name}`} actions={buttons}>
          <Stack>
            <details open={rows.length === skipped}>
              <summary className={styles.summary}>Columns read: {read.join(', ') || 'none'}</summary>
              <Stack>
                <ReadingChoices reading={result} fields={fields} onChoose={state.reread} />
              </Stack>
            </details>
            {options}
          </Stack>
        </Card>
      )}
      {rows.length > 0 && (
        <OutcomeTable rows={rows} columns={columns}>
          {skipped > 0 && (
            <Button variant="quiet" icon={Download} busy={saving.busy} onClick={() => saving.run()}>
              Save Skipped Rows
            </Button>
          )}
        </OutcomeTable>
      )}
    </>
  );
}

/** Choose, preview and commit, for any kind of sheet. */
export function SheetImport<Row extends ImportedRow>(props: Props<Row>) {
  const { outcome, busy, sent, error, templatePath, open } = props.state;
  return (
    <>
      {error && <Banner type="error">{error}</Banner>}
      {busy && (
        <label className={styles.progress} role="status">
          {sent < 1 ? 'Sending the file...' : 'Working through the rows...'}
          <progress value={sent < 1 ? sent : undefined} />
        </label>
      )}
      {outcome && <Preview {...props} outcome={outcome} />}
      {/* It stays under a file that was refused, with whatever was pasted. */}
      {!outcome?.result.rows && <SheetSource hint={props.hint} templatePath={templatePath} onOpen={open} />}
    </>
  );
}
