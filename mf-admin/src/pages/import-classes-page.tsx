import { CLASS_FIELDS, type ImportedClass } from '@haazir/schema';
import { adminPath } from '@haazir/shell/sdk';
import { ButtonLink, type Column, Page, Titled } from '@haazir/shell/ui';
import { SheetImport } from '../features/import/sheet-import';
import { useSheetImport } from '../features/import/use-sheet-import';
import { useImportTerm } from './use-import-term';

const COLUMNS: Column<ImportedClass>[] = [
  {
    id: 'subject',
    label: 'Class',
    cell: ({ subjectName, subjectCode, label }) => (
      <Titled title={subjectName ?? subjectCode}>{[subjectCode, label].filter(Boolean).join(' · ')}</Titled>
    ),
  },
  { id: 'professor', label: 'Professor', cell: ({ professor }) => professor },
  { id: 'rollNumber', label: 'Roll No.', cell: ({ rollNumber }) => rollNumber },
];

export function ImportClassesPage() {
  const term = useImportTerm('The current term');
  const { termId } = term.options;
  const state = useSheetImport<ImportedClass>(adminPath('/classes/import'), term.options);
  return (
    <Page
      title="Import Classes"
      subtitle={term.name && `Into ${term.name}`}
      back={{ to: adminPath('/classes'), label: 'All classes' }}
    >
      {!state.outcome && term.choice}
      <SheetImport
        state={state}
        hint="One class a row: subject code, subject name and the professor's e-mail or name. Students who match its department, batch, section and group are enrolled. For an elective, add rows of roll number and subject code."
        fields={CLASS_FIELDS}
        columns={COLUMNS}
        next={
          <ButtonLink variant="primary" to={`${adminPath()}/classes${termId ? `?term=${termId}` : ''}`}>
            See the Classes
          </ButtonLink>
        }
      />
    </Page>
  );
}
