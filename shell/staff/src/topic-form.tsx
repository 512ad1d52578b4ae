import { topicInput } from '@haazir/schema';
import { useCommand, useHost } from '../../sdk';
import { checkWith, Form, SubmitButton, TextField, useForm } from '../../ui';
import { graphql } from '../generated';
import styles from './topic-form.module.css';

export const SET_TOPIC = graphql(`
  mutation SetTopic($id: ID!, $topic: String) {
    result: sessionSetTopic(id: $id, topic: $topic) {
      session {
        id
        topic
      }
    }
  }
`);

export function TopicForm({ session: { id, topic } }: { session: { id: string; topic: string | null } }) {
  const { notify } = useHost();
  const save = useCommand(SET_TOPIC);
  const form = useForm({
    defaults: { topic: topic ?? '' },
    follows: true,
    check: checkWith(topicInput),
    submit: (values) =>
      save({ id, ...values }).then(() => notify({ type: 'success', message: 'Topic saved.' })),
    fallback: 'Failed to save the topic. Please try again.',
  });
  return (
    <Form form={form}>
      <div className={styles.line}>
        <TextField form={form} name="topic" label="Topic Taught" placeholder="The register prints it" />
        <SubmitButton form={form} variant="secondary">
          Save Topic
        </SubmitButton>
      </div>
    </Form>
  );
}
