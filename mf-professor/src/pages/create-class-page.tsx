import { classInput } from '@haazir/schema';
import { type Notice, useCommand, useHost } from '@haazir/shell/sdk';
import { ButtonLink, Card, checkWith, Form, Page, Row, SubmitButton, useForm } from '@haazir/shell/ui';
import { useNavigate } from 'react-router';
import { graphql } from '../../generated';
import { ClassFields, type ClassValues } from '../features/classes/class-fields';

const CREATE_CLASS = graphql(`
  mutation CreateClass($input: ClassInput!) {
    result: classCreate(input: $input) {
      class {
        id
      }
    }
  }
`);

const CREATED: Notice = {
  type: 'success',
  message: 'Class created. Share its join code with your students.',
};

export function CreateClassPage() {
  const { user } = useHost();
  const navigate = useNavigate();
  const create = useCommand(CREATE_CLASS);
  const form = useForm<ClassValues>({
    defaults: { subjectName: '', subjectCode: '', collegeName: user.collegeName ?? '', autoApprove: false },
    check: checkWith(classInput),
    submit: async (input) =>
      navigate(`/professor/classes/${(await create({ input })).class.id}`, { state: CREATED }),
    fallback: 'Failed to create class. Please try again.',
  });

  return (
    <Page title="Create Class" back={{ to: '/professor', label: 'All classes' }} narrow>
      <Card>
        <Form form={form}>
          <ClassFields form={form} />
          <Row justify="end">
            <ButtonLink to="/professor">Cancel</ButtonLink>
            <SubmitButton form={form}>Create Class</SubmitButton>
          </Row>
        </Form>
      </Card>
    </Page>
  );
}
