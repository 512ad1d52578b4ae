import { CLASS_FIELDS, type ImportedClass } from '@haazir/schema';
import { ButtonLink, type Column, Page, Titled } from '@haazir/shell/ui';
import { SheetImport } from '../features/import/sheet-import';
import { useSheetImport } from '../features/import/use-sheet-import';

const COLUMNS: Column<ImportedClass>[] = [
  {
    id: 'subject',
    label: 'Class',
    cell: ({ subjectName, subjectCode, label }) => (
      <Titled title={subjectName ?? subjectCode}>{[subjectCode, label].filter(Boolean).join(' · ')}</Titled>
    ),
  },
  { id: 'rollNumber', label: 'Roll No.', cell: ({ rollNumber }) => rollNumber },
];

export function ImportClassesPage() {
  const state = useSheetImport<ImportedClass>('/admin/classes/import');
  return (
    <Page title="Import Classes" back={{ to: '/admin/classes', label: 'All classes' }}>
      <SheetImport
        state={state}
        hint="One class a row: subject code, subject name and professor's e-mail. Students who match its department, batch, section and group are enrolled. For an elective, add rows of roll number and subject code."
        fields={CLASS_FIELDS}
        columns={COLUMNS}
        next={
          <ButtonLink variant="primary" to="/admin/classes">
            See the Classes
          </ButtonLink>
        }
      />
    </Page>
  );
}
