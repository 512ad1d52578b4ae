import { lectureTimeInput } from '@haazir/schema';
import type { Path } from 'react-hook-form';
import { useCommand, usePageQuery } from '../../../sdk';
import { checkWith, FormDialog, type FormState, LoadFailure, SelectField, useForm } from '../../../ui';
import { graphql } from '../../generated';
import { PeriodsField } from '../session-parts';
import { forEachOf, LECTURE_FAILED, type LectureDialogProps, required, useClashNotice } from './lecture';
import { LectureTimeFields } from './time-fields';

const OWN_CLASSES = graphql(`
  query LectureClasses {
    classes(first: 200) {
      nodes {
        id
        name
        term {
          id
        }
      }
    }
  }
`);

function ClassField<Values extends { classId: string }>({
  form,
  hint,
}: {
  form: FormState<Values>;
  hint?: string;
}) {
  const query = usePageQuery(OWN_CLASSES, {});
  return (
    <>
      <LoadFailure query={query} message="Failed to load classes. Please try again." />
      <SelectField form={form} name={'classId' as Path<Values>} label="Class" hint={hint}>
        <option value="">{query.data ? 'Choose a class' : 'Loading...'}</option>
        {query.data?.classes.nodes
          .filter(({ term }) => term)
          .map(({ id, name }) => (
            <option key={id} value={id}>
              {name}
            </option>
          ))}
      </SelectField>
    </>
  );
}

const SWAP = graphql(`
  mutation SwapLecture($id: ID!, $classId: ID!) {
    result: lectureSwap(id: $id, classId: $classId) {
      __typename
    }
  }
`);

export function SwapDialog(props: LectureDialogProps) {
  const swap = useCommand(SWAP);
  const form = useForm({
    defaults: { classId: '' },
    check: required('classId', 'Choose a class'),
    submit: ({ classId }) => forEachOf(props, (id) => swap({ id, classId })),
    fallback: LECTURE_FAILED,
  });
  return (
    <FormDialog
      form={form}
      title="Teach Your Own Subject"
      submitLabel="Teach This Instead"
      onClose={props.onClose}
    >
      <ClassField
        form={form}
        hint={`The lecture of ${props.hall[0].class.name} is cancelled, and the attendance counts in your class.`}
      />
    </FormDialog>
  );
}

const ADD = graphql(`
  mutation AddLecture($classId: ID!, $input: LectureTimeInput!, $periods: Int) {
    result: lectureAdd(classId: $classId, input: $input, periods: $periods) {
      clashes
    }
  }
`);

export function ExtraLectureDialog({
  today,
  onAdded,
  onClose,
}: {
  today: string;
  onAdded: (day: string) => void;
  onClose: () => void;
}) {
  const [add, tell] = [useCommand(ADD), useClashNotice()];
  const form = useForm({
    defaults: { classId: '', day: today, starts: '', ends: '', room: '', periods: '1' },
    check: (values) => [
      ...required('classId', 'Choose a class')(values),
      ...checkWith(lectureTimeInput)(values),
    ],
    async submit({ classId, periods, ...input }) {
      tell((await add({ classId, input, periods: Number(periods) })).clashes);
      onAdded(input.day);
      onClose();
    },
    fallback: 'Failed to add the lecture. Please try again.',
  });
  return (
    <FormDialog form={form} title="Extra Lecture" submitLabel="Add Lecture" onClose={onClose}>
      <ClassField form={form} />
      <LectureTimeFields form={form} />
      <PeriodsField form={form} name="periods" />
    </FormDialog>
  );
}
