import { formatBells, type ImportedSlot, TIMETABLE_FIELDS } from '@haazir/schema';
import { adminPath } from '@haazir/shell/sdk';
import { ButtonLink, Check, type Column, TextField, Titled } from '@haazir/shell/ui';
import { ImportOptions } from '../features/import/import-options';
import { SheetImport } from '../features/import/sheet-import';
import { useSheetImport } from '../features/import/use-sheet-import';
import { MatchQuestions } from '../features/timetable/match-questions';
import { TimetableSection } from './timetable-section';

const COLUMNS: Column<ImportedSlot>[] = [
  {
    id: 'class',
    label: 'Class',
    cell: ({ className, text }) => <Titled title={className ?? text}>{className && text}</Titled>,
  },
  {
    id: 'when',
    label: 'When',
    cell: ({ day, starts, ends }) =>
      [day, starts && ends && formatBells({ starts, ends })].filter(Boolean).join(', '),
  },
  { id: 'room', label: 'Room', cell: ({ room }) => room },
];

function Import({ termId }: { termId: string }) {
  const state = useSheetImport<ImportedSlot>(adminPath('/timetable/import'), { termId });
  const { matches = [] } = state.outcome?.result ?? {};
  const replaces = state.outcome?.source.options.replace === 'true';
  return (
    <SheetImport
      state={state}
      hint="Your own grid of days by periods, FET's CSV export, or a row for each slot: day, from, to, subject code, section and room."
      fields={TIMETABLE_FIELDS}
      columns={COLUMNS}
      options={
        <>
          {matches.length > 0 && (
            <MatchQuestions termId={termId} matches={matches} onAnswered={state.refresh} />
          )}
          <Check checked={replaces} onChange={() => state.reread({ replace: String(!replaces) })}>
            This is these classes' whole timetable: end their other slots
          </Check>
          <ImportOptions defaults={{ from: '' }} state={state}>
            {(form) => (
              <TextField
                form={form}
                name="from"
                type="date"
                label="Holds From"
                hint="Left empty, a term's first timetable holds from its first day, and a later one from today."
              />
            )}
          </ImportOptions>
        </>
      }
      next={
        <ButtonLink variant="primary" to={`${adminPath()}/timetable?term=${termId}`}>
          See the Week
        </ButtonLink>
      }
    />
  );
}

export function ImportTimetablePage() {
  return (
    <TimetableSection
      title="Import Timetable"
      subtitle="It puts the term's classes in the week, and makes no new ones."
    >
      {(term) => <Import key={term.id} termId={term.id} />}
    </TimetableSection>
  );
}
