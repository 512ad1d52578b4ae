import { ButtonLink, Card, Option, RowList } from '@haazir/shell/ui';

/** What a college with no classes yet should do next. */
export function FirstSteps({ hasPeople }: { hasPeople: boolean }) {
  return (
    <Card title="Set Up Your College" flush>
      <RowList>
        <Option
          title="1. Bring in your people"
          about="Professors and students, from your office's own spreadsheet."
        >
          <ButtonLink variant={hasPeople ? 'secondary' : 'primary'} to="/admin/users/import">
            Import People
          </ButtonLink>
        </Option>
        <Option
          title="2. Make the classes"
          about="One sheet makes the subjects and classes, and enrols who matches."
        >
          <ButtonLink variant={hasPeople ? 'primary' : 'secondary'} to="/admin/classes/import">
            Import Classes
          </ButtonLink>
        </Option>
        <Option
          title="3. Check how you count"
          about="The required percentage, and what each kind of leave does."
        >
          <ButtonLink to="/admin/attendance/rules">See the Rules</ButtonLink>
        </Option>
      </RowList>
    </Card>
  );
}
