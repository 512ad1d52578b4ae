import { type ImportedPerson, isRole, PEOPLE_FIELDS, ROLE_LABELS } from '@haazir/schema';
import { adminPath } from '@haazir/shell/sdk';
import { ButtonLink, type Column, Page, TextField, Titled } from '@haazir/shell/ui';
import { ImportOptions } from '../features/import/import-options';
import { SheetImport } from '../features/import/sheet-import';
import { useSheetImport } from '../features/import/use-sheet-import';

const COLUMNS: Column<ImportedPerson>[] = [
  {
    id: 'name',
    label: 'Person',
    cell: ({ name, email }) => <Titled title={name ?? 'No name'}>{email}</Titled>,
  },
  { id: 'rollNumber', label: 'Roll No.', cell: ({ rollNumber }) => rollNumber },
  { id: 'placement', label: 'Placement', cell: ({ placement }) => placement },
  { id: 'role', label: 'Role', cell: ({ role }) => isRole(role) && ROLE_LABELS[role] },
];

export function ImportPeoplePage() {
  const state = useSheetImport<ImportedPerson>(adminPath('/users/import'));
  const { outcome } = state;
  const needsPattern =
    outcome?.source.options.emailPattern !== undefined || outcome?.result.rows?.some(({ email }) => !email);
  return (
    <Page title="Import People" back={{ to: adminPath('/users'), label: 'All users' }}>
      <SheetImport
        state={state}
        hint="One person a row, with a name, and an e-mail address or roll number. Department, batch, section, lab group and role are read too. Title rows and footers can stay."
        fields={PEOPLE_FIELDS}
        columns={COLUMNS}
        options={
          needsPattern && (
            <ImportOptions defaults={{ emailPattern: '' }} state={state}>
              {(form) => (
                <TextField
                  form={form}
                  name="emailPattern"
                  label="Address Pattern"
                  hint="Some rows have no e-mail address. If your college's follow a pattern, give it: {roll}@example.edu"
                />
              )}
            </ImportOptions>
          )
        }
        next={
          <ButtonLink variant="primary" to={adminPath('/users/invite')}>
            Invite Them
          </ButtonLink>
        }
      />
    </Page>
  );
}
