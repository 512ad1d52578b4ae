import { CLASS_FIELDS, type ImportedClass } from '@haazir/schema';
import { usePageQuery } from '@haazir/shell/sdk';
import { ButtonLink, type Column, Page, TermFilter, Titled, useTermParam } from '@haazir/shell/ui';
import { graphql } from '../../generated';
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

const OPEN_TERMS = graphql(`
  query ImportTerms {
    terms(first: 100) {
      nodes {
        id
        name
        closedAt
      }
    }
  }
`);

export function ImportClassesPage() {
  const termId = useTermParam();
  const terms = usePageQuery(OPEN_TERMS, {}).data?.terms.nodes.filter(({ closedAt }) => !closedAt);
  const state = useSheetImport<ImportedClass>('/admin/classes/import', termId ? { termId } : {});
  const term = terms?.find(({ id }) => id === termId) ?? (terms?.length === 1 ? terms[0] : undefined);
  return (
    <Page
      title="Import Classes"
      subtitle={term && `Into ${term.name}`}
      back={{ to: '/admin/classes', label: 'All classes' }}
    >
      {!state.outcome && <TermFilter terms={terms} none="The current term" />}
      <SheetImport
        state={state}
        hint="One class a row: subject code, subject name and professor's e-mail. Students who match its department, batch, section and group are enrolled. For an elective, add rows of roll number and subject code."
        fields={CLASS_FIELDS}
        columns={COLUMNS}
        next={
          <ButtonLink variant="primary" to={`/admin/classes${termId ? `?term=${termId}` : ''}`}>
            See the Classes
          </ButtonLink>
        }
      />
    </Page>
  );
}
