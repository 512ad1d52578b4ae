import { FIGURE_FIELDS, formatDay, type ImportedFigures } from '@haazir/schema';
import { adminPath } from '@haazir/shell/sdk';
import { OverrideField } from '@haazir/shell/staff';
import { ButtonLink, Choice, type Column, FieldPairs, Page, TextField, Titled } from '@haazir/shell/ui';
import { useParams } from 'react-router';
import { ImportOptions } from '../features/import/import-options';
import { SheetImport } from '../features/import/sheet-import';
import { useSheetImport } from '../features/import/use-sheet-import';
import { useImportTerm } from './use-import-term';

const COLUMNS: Column<ImportedFigures>[] = [
  {
    id: 'student',
    label: 'Student',
    cell: ({ name, rollNumber, className, subject }) => (
      <Titled title={name ?? rollNumber}>
        {[name && rollNumber, className ?? subject].filter(Boolean).join(' · ')}
      </Titled>
    ),
  },
  {
    id: 'figures',
    label: 'Attended',
    kind: 'number',
    cell: ({ attended, held }) => held !== null && `${attended}/${held}`,
  },
  { id: 'asOf', label: 'As Of', cell: ({ asOf }) => asOf && formatDay(asOf) },
];

/** For all classes, or for the one that the route names. */
export function ImportFiguresPage() {
  const { id: classId } = useParams();
  const term = useImportTerm('Open terms');
  const state = useSheetImport<ImportedFigures>(
    adminPath('/figures/import'),
    classId ? { classId } : term.options,
  );
  const as = state.outcome?.source.options.as ?? 'figures';
  const back = classId
    ? { to: `${adminPath()}/classes/${classId}/register`, label: 'Register' }
    : { to: adminPath('/attendance/rules'), label: 'Rules' };
  return (
    <Page
      title="Import Figures"
      subtitle={classId ? 'For this one class' : 'For any of your classes'}
      back={back}
    >
      {!classId && !state.outcome && term.choice}
      <SheetImport
        state={state}
        hint={`One row for each student${classId ? '' : ' and subject'}: roll number, ${classId ? '' : 'subject code, '}held, attended, and the as-of day. They stand in for every session through that day. Or a register, of students by dates, which can also become real sessions.`}
        fields={FIGURE_FIELDS}
        columns={COLUMNS}
        options={
          <>
            {(as === 'sessions' || state.outcome?.result.isRegister) && (
              <Choice
                label="Import this register as"
                value={as}
                options={[
                  ['figures', 'Totals only'],
                  ['sessions', 'Sessions and marks'],
                ]}
                onChange={(chosen) => state.reread({ as: chosen })}
              />
            )}
            <ImportOptions defaults={{ asOf: '', reason: '' }} state={state}>
              {(form) => (
                <FieldPairs>
                  <TextField
                    form={form}
                    name="asOf"
                    type="date"
                    label="As-of Day"
                    hint="For rows that give none."
                  />
                  <OverrideField form={form} name="reason" shown />
                </FieldPairs>
              )}
            </ImportOptions>
          </>
        }
        next={
          <ButtonLink variant="primary" to={classId ? back.to : adminPath('/attendance')}>
            See the Figures
          </ButtonLink>
        }
      />
    </Page>
  );
}
