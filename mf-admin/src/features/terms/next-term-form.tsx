import { termDayProblems, termInput } from '@haazir/schema';
import { useCommand, usePageQuery } from '@haazir/shell/sdk';
import {
  Card,
  CheckboxField,
  checkWith,
  Columns,
  ConfirmDialog,
  FieldPairs,
  Form,
  Loaded,
  plural,
  Row,
  RowList,
  SubmitButton,
  TextField,
  useForm,
  useFormValue,
} from '@haazir/shell/ui';
import { useState } from 'react';
import { useNavigate } from 'react-router';
import { graphql } from '../../../generated';
import type { NextTermInput, StartNextTermMutation, TermSummaryFragment } from '../../../generated/graphql';
import { CohortPlanner, type CohortPlans } from './cohort-plans';

const COHORTS = graphql(`
  query Cohorts($termId: ID!) {
    cohorts(termId: $termId) {
      ...Cohort
    }
  }
`);

const START = graphql(`
  mutation StartNextTerm($input: NextTermInput!, $preview: Boolean) {
    result: termStartNext(input: $input, preview: $preview) {
      term {
        id
      }
      classCount
      enrolledCount
      promotedCount
      leftCount
      notes
    }
  }
`);

type Summary = StartNextTermMutation['result'];

function linesOf({ classCount, enrolledCount, promotedCount, leftCount, notes }: Summary): string[] {
  return [
    classCount ? `${plural(classCount, 'class is', 'classes are')} copied.` : 'No class is copied.',
    ...(enrolledCount ? [`${plural(enrolledCount, 'enrolment is', 'enrolments are')} made.`] : []),
    ...(classCount && !enrolledCount ? ['They start with no students.'] : []),
    promotedCount
      ? `${plural(promotedCount, 'student is', 'students are')} promoted.`
      : 'Nobody is promoted.',
    leftCount
      ? `${plural(leftCount, 'student leaves', 'students leave')}, and can no longer log in.`
      : 'Nobody leaves.',
    ...(notes ?? []),
  ];
}

export function NextTermForm({ previous }: { previous: TermSummaryFragment }) {
  const navigate = useNavigate();
  const query = usePageQuery(COHORTS, { termId: previous.id }, { fresh: true });
  const start = useCommand(START);
  const [plans, setPlans] = useState<CohortPlans>({});
  const [preview, setPreview] = useState<{ input: NextTermInput; summary: Summary }>();
  const form = useForm({
    defaults: {
      name: '',
      firstDay: '',
      lastDay: '',
      copyClasses: false,
      keepStudents: false,
      closePrevious: false,
    },
    check: (values) => [
      ...checkWith(termInput)(values),
      ...(values.firstDay
        ? termDayProblems(values)
        : [{ field: 'firstDay', message: 'First day is required' }]),
    ],
    async submit(values) {
      const input = {
        ...values,
        previousTermId: previous.id,
        cohorts: Object.values(plans).flatMap((plan) => plan ?? []),
      };
      setPreview({ input, summary: await start({ input, preview: true }) });
    },
    fallback: 'Failed to make the preview. Please try again.',
  });
  const copies = useFormValue(form, 'copyClasses');

  async function commit(input: NextTermInput) {
    const { term } = await start({ input });
    await navigate(`/admin/terms/${term.id}`, {
      replace: true,
      state: {
        type: 'success',
        message: `${input.name} is ready. If you use a timetable, import one for it.`,
      },
    });
  }

  return (
    <Columns>
      <Loaded query={query} failure="Failed to load students. Please try again.">
        {({ cohorts }) => <CohortPlanner cohorts={cohorts ?? []} plans={plans} onChange={setPlans} />}
      </Loaded>
      <Card title="The New Term">
        <Form form={form}>
          <TextField
            form={form}
            name="name"
            label="Name"
            hint={`It starts with the rules of ${previous.name}.`}
          />
          <FieldPairs>
            <TextField form={form} name="firstDay" type="date" label="First Day" />
            <TextField form={form} name="lastDay" type="date" label="Last Day" hint="Optional." />
          </FieldPairs>
          <CheckboxField
            form={form}
            name="copyClasses"
            label="Copy the classes"
            hint="With their teachers. Leave it off if you will import a new allotment."
          />
          {copies && (
            <CheckboxField
              form={form}
              name="keepStudents"
              label="Keep their students"
              hint="For subjects that run all year. Otherwise the copies start empty."
            />
          )}
          {!previous.closedAt && (
            <CheckboxField
              form={form}
              name="closePrevious"
              label={`Close ${previous.name}`}
              hint="Or close it later, once its leave and corrections are decided."
            />
          )}
          <Row>
            <SubmitButton form={form}>Preview</SubmitButton>
          </Row>
        </Form>
      </Card>
      {preview && (
        <ConfirmDialog
          title={`Start ${preview.input.name}`}
          question="Nothing has changed yet. This is what will happen:"
          confirmLabel="Start the Term"
          harmless
          fallback="Failed to start the term. Please try again: running it twice doubles nothing."
          onConfirm={() => commit(preview.input)}
          onClose={() => setPreview(undefined)}
        >
          <Card flush>
            <RowList>
              {linesOf(preview.summary).map((line) => (
                <li key={line}>{line}</li>
              ))}
            </RowList>
          </Card>
        </ConfirmDialog>
      )}
    </Columns>
  );
}
