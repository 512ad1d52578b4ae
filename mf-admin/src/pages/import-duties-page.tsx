import { DUTY_FIELDS, type ImportedDuty } from '@haazir/schema';
import { ButtonLink, type Column, Page } from '@haazir/shell/ui';
import { SheetImport } from '../features/import/sheet-import';
import { useSheetImport } from '../features/import/use-sheet-import';

const COLUMNS: Column<ImportedDuty>[] = [
  { id: 'person', label: 'Person', cell: ({ person }) => person },
  { id: 'duty', label: 'Duty', cell: ({ duty }) => duty },
];

export function ImportDutiesPage() {
  const state = useSheetImport<ImportedDuty>('/admin/duties/import');
  return (
    <Page title="Import Duties" back={{ to: '/admin/users/duties', label: 'Duties' }}>
      <SheetImport
        state={state}
        hint="One duty a row: the person's e-mail or name, and Adviser, Head, Office or Exams. A head needs a department. An adviser needs a section, or a row for each student's roll number. It never ends a duty."
        fields={DUTY_FIELDS}
        columns={COLUMNS}
        next={
          <ButtonLink variant="primary" to="/admin/users/duties">
            See the Duties
          </ButtonLink>
        }
      />
    </Page>
  );
}
