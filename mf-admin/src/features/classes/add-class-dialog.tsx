import { classAssignmentInput } from '@haazir/schema';
import { adminPath, useCommand, useWholeList } from '@haazir/shell/sdk';
import { CheckboxField, checkWith, FormDialog, LoadFailure, SelectField, useForm } from '@haazir/shell/ui';
import { Link } from 'react-router';
import { graphql } from '../../../generated';

const SUBJECT_CHOICES = graphql(`
  query SubjectChoices($after: String) {
    subjects(first: 500, after: $after) {
      nodes {
        id
        name
        code
      }
    }
  }
`);

const PROFESSOR_CHOICES = graphql(`
  query ProfessorChoices($after: String) {
    users(filter: { role: professor, teaching: true }, first: 500, after: $after) {
      nodes {
        id
        name
        email
        status
      }
    }
  }
`);

const ASSIGN_CLASS = graphql(`
  mutation AssignClass($input: ClassAssignmentInput!) {
    result: classAssign(input: $input) {
      __typename
    }
  }
`);

interface Props {
  /** The open ones. */
  terms: { id: string; name: string }[];
  termId?: string;
  onSaved: () => void;
  onClose: () => void;
}

export function AddClassDialog({ terms, termId, onSaved, onClose }: Props) {
  const subjects = useWholeList(SUBJECT_CHOICES, {}, (data) => data.subjects);
  const professors = useWholeList(PROFESSOR_CHOICES, {}, (data) => data.users);
  const assign = useCommand(ASSIGN_CLASS);
  const form = useForm({
    defaults: {
      subjectId: '',
      professorId: '',
      autoApprove: false,
      termId: terms.find(({ id }) => id === termId)?.id ?? '',
    },
    check: checkWith(classAssignmentInput),
    submit: ({ termId: chosen, ...input }) =>
      assign({ input: { ...input, ...(chosen && { termId: chosen }) } })
        .then(onSaved)
        .then(onClose),
    fallback: 'Failed to save class',
  });

  return (
    <FormDialog form={form} title="Add New Class" submitLabel="Add Class" onClose={onClose}>
      <LoadFailure query={subjects} message="Failed to load subjects. Please try again." />
      <LoadFailure query={professors} message="Failed to load professors. Please try again." />
      <SelectField
        form={form}
        name="subjectId"
        label="Subject"
        hint={
          subjects.data &&
          subjects.nodes.length === 0 && <Link to={adminPath('/subjects')}>Add a subject first</Link>
        }
      >
        <option value="">Select a subject</option>
        {subjects.nodes.map(({ id, name, code }) => (
          <option key={id} value={id}>
            {name} ({code})
          </option>
        ))}
      </SelectField>
      <SelectField
        form={form}
        name="professorId"
        label="Professor"
        hint={
          professors.data &&
          professors.nodes.length === 0 && <Link to={adminPath('/users')}>Add a professor first</Link>
        }
      >
        <option value="">Select a professor</option>
        {professors.nodes
          .filter(({ status }) => status !== 'deactivated')
          .map(({ id, name, email }) => (
            <option key={id} value={id}>
              {name} ({email})
            </option>
          ))}
      </SelectField>
      {terms.length > 1 && (
        <SelectField form={form} name="termId" label="Term">
          <option value="">The current term</option>
          {terms.map(({ id, name }) => (
            <option key={id} value={id}>
              {name}
            </option>
          ))}
        </SelectField>
      )}
      <CheckboxField form={form} name="autoApprove" label="Auto-approve student enrollments" />
    </FormDialog>
  );
}
