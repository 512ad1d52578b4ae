import { CheckboxField, type FormState, TextField } from '@haazir/shell/ui';

export interface ClassValues {
  subjectName: string;
  subjectCode: string;
  collegeName: string;
  autoApprove: boolean;
}

export function ClassFields({ form }: { form: FormState<ClassValues> }) {
  return (
    <>
      <TextField form={form} name="subjectName" label="Subject Name" />
      <TextField form={form} name="subjectCode" label="Subject Code" autoCapitalize="characters" />
      <TextField
        form={form}
        name="collegeName"
        label="College Name"
        hint="Where you teach it. Students see it on the class."
        autoComplete="organization"
      />
      <CheckboxField
        form={form}
        name="autoApprove"
        label="Auto-approve student enrollments"
        hint="Anyone with the join code gets in without waiting for you."
      />
    </>
  );
}
