import { Download } from 'lucide-react';
import { useHost } from '../sdk';
import { Button } from './button';
import { useQuickAction } from './use-action';

/** A table's two files. `path` has no extension. */
export function DownloadButtons({
  path,
  filter,
  workbookOnly,
}: {
  workbookOnly?: boolean;
  path: string;
  filter: Record<string, string | number | boolean | null | undefined>;
}) {
  const { download } = useHost();
  const query = new URLSearchParams(
    Object.entries(filter).flatMap(([name, value]) => (value ? [[name, String(value)]] : [])),
  );
  const csv = useQuickAction(
    () => download(`${path}.csv?${query.toString()}`),
    'Failed to export CSV. Please try again.',
  );
  const workbook = useQuickAction(
    () => download(`${path}.xlsx?${query.toString()}`),
    'Failed to export the workbook. Please try again.',
  );
  return (
    <>
      {!workbookOnly && (
        <Button icon={Download} busy={csv.busy} onClick={() => csv.run()}>
          CSV
        </Button>
      )}
      <Button icon={Download} busy={workbook.busy} onClick={() => workbook.run()}>
        Workbook
      </Button>
    </>
  );
}
