import { cancellationInput, lectureTimeInput } from '@haazir/schema';
import { useCommand, usePageQuery } from '../../../sdk';
import {
  checkWith,
  FormDialog,
  LoadFailure,
  SelectField,
  TextField,
  toLocalField,
  useForm,
} from '../../../ui';
import { graphql } from '../../generated';
import { forEachOf, LECTURE_FAILED, type LectureDialogProps, required, useClashNotice } from './lecture';
import { LectureTimeFields } from './time-fields';

const CANCEL = graphql(`
  mutation CancelLecture($id: ID!, $reason: String!) {
    result: lectureCancel(id: $id, reason: $reason) {
      __typename
    }
  }
`);

export function CancelDialog(props: LectureDialogProps) {
  const cancel = useCommand(CANCEL);
  const form = useForm({
    defaults: { reason: '' },
    check: checkWith(cancellationInput),
    submit: ({ reason }) => forEachOf(props, (id) => cancel({ id, reason })),
    fallback: LECTURE_FAILED,
  });
  return (
    <FormDialog
      form={form}
      title="Cancel Lecture"
      submitLabel="Cancel Lecture"
      closeLabel="Keep It"
      onClose={props.onClose}
    >
      <TextField
        form={form}
        name="reason"
        label="Reason"
        hint="The students see it. A cancelled lecture counts for nobody."
      />
    </FormDialog>
  );
}

const MOVE = graphql(`
  mutation MoveLecture($id: ID!, $input: LectureTimeInput!) {
    result: lectureMove(id: $id, input: $input) {
      clashes
    }
  }
`);

export function MoveDialog(props: LectureDialogProps) {
  const [{ day, startTime, endTime, room }] = props.hall;
  const [move, tell] = [useCommand(MOVE), useClashNotice()];
  const form = useForm({
    defaults: {
      day,
      starts: toLocalField(startTime).slice(11),
      ends: toLocalField(endTime).slice(11),
      room: room ?? '',
    },
    check: checkWith(lectureTimeInput),
    submit: (input) =>
      forEachOf(props, async (id) => {
        const { clashes } = await move({ id, input });
        // Until the last has moved, they may clash with each other.
        if (id === props.hall.at(-1)?.id) tell(clashes);
      }),
    fallback: LECTURE_FAILED,
  });
  return (
    <FormDialog form={form} title="Move Lecture" submitLabel="Move Lecture" onClose={props.onClose}>
      <LectureTimeFields form={form} />
    </FormDialog>
  );
}

const COLLEAGUES = graphql(`
  query LectureColleagues($id: ID!) {
    lectureColleagues(id: $id) {
      professorId
      name
      department
      busy
    }
  }
`);

export const SET_COVER = graphql(`
  mutation SetCover($id: ID!, $professorId: ID) {
    result: lectureSetCover(id: $id, professorId: $professorId) {
      __typename
    }
  }
`);

export function CoverDialog(props: LectureDialogProps) {
  const query = usePageQuery(COLLEAGUES, { id: props.hall[0].id });
  const cover = useCommand(SET_COVER);
  const form = useForm({
    defaults: { professorId: '' },
    check: required('professorId', 'Choose a colleague'),
    submit: ({ professorId }) => forEachOf(props, (id) => cover({ id, professorId })),
    fallback: LECTURE_FAILED,
  });
  return (
    <FormDialog form={form} title="Ask for Cover" submitLabel="Ask to Cover" onClose={props.onClose}>
      <LoadFailure query={query} message="Failed to load your colleagues. Please try again." />
      <SelectField
        form={form}
        name="professorId"
        label="Colleague"
        hint="It goes into their timetable, where they can take this one lecture's attendance, or decline."
      >
        <option value="">{query.data ? 'Choose a colleague' : 'Loading...'}</option>
        {query.data?.lectureColleagues?.map(({ professorId, name, department, busy }) => (
          <option key={professorId} value={professorId}>
            {[name, department, busy && 'teaching then'].filter(Boolean).join(' · ')}
          </option>
        ))}
      </SelectField>
    </FormDialog>
  );
}
