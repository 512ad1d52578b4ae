import { useCommand, useHost, useWholeList } from '@haazir/shell/sdk';
import { OverrideField } from '@haazir/shell/staff';
import {
  Button,
  ButtonLink,
  Card,
  Check,
  EmptyState,
  FormDialog,
  Loaded,
  matches,
  Option,
  plural,
  RowList,
  SearchBox,
  SelectField,
  Titled,
  useForm,
  useSelection,
  useUrlParam,
} from '@haazir/shell/ui';
import { Presentation } from 'lucide-react';
import { useState } from 'react';
import { graphql } from '../../../generated';
import type { TermSummaryFragment } from '../../../generated/graphql';

const CLASSES = graphql(`
  query TermClassList($termId: ID, $after: String) {
    classes(filter: { termId: $termId }, first: 500, after: $after) {
      nodes {
        id
        name
        subjectCode
        studentCount
        professor {
          id
          name
        }
      }
    }
  }
`);

const SET_TERM = graphql(`
  mutation SetClassesTerm($ids: [ID!]!, $termId: ID!, $reason: String) {
    result: classesSetTerm(ids: $ids, termId: $termId, reason: $reason) {
      count
    }
  }
`);

interface Props {
  term: TermSummaryFragment;
  /** The other open terms. */
  others: TermSummaryFragment[];
  onChange: () => void;
}

function MoveDialog({
  ids,
  others,
  onChange,
  onClose,
}: Omit<Props, 'term'> & { ids: string[]; onClose: () => void }) {
  const { notify } = useHost();
  const move = useCommand(SET_TERM);
  const form = useForm({
    defaults: { termId: '', reason: '' },
    check: ({ termId }) => (termId ? [] : [{ field: 'termId', message: 'Choose a term' }]),
    async submit(values) {
      const { count } = await move({ ids, ...values });
      notify({ type: 'success', message: `${plural(count, 'class', 'classes')} moved.` });
      onChange();
      onClose();
    },
    fallback: 'Failed to move the classes. Please try again.',
  });
  return (
    <FormDialog
      form={form}
      title={`Move ${plural(ids.length, 'Class', 'Classes')}`}
      submitLabel="Move"
      onClose={onClose}
    >
      <SelectField
        form={form}
        name="termId"
        label="To"
        hint="They take their students and marks along, and follow that term's rules and lock."
      >
        <option value="">Select an open term</option>
        {others.map(({ id, name }) => (
          <option key={id} value={id}>
            {name}
          </option>
        ))}
      </SelectField>
      <OverrideField form={form} name="reason" />
    </FormDialog>
  );
}

export function TermClasses({ term, others, onChange }: Props) {
  const query = useWholeList(CLASSES, { termId: term.id }, (data) => data.classes);
  const [search, setSearch] = useUrlParam('search');
  const [moving, setMoving] = useState(false);
  const shown = query.nodes.filter(({ name, subjectCode, professor }) =>
    matches(search, name, subjectCode, professor.name),
  );
  const selection = useSelection(shown.map(({ id }) => id));
  const emptyCount = term.closedAt ? 0 : query.nodes.filter(({ studentCount }) => studentCount === 0).length;
  const movable = !term.closedAt && others.length > 0;

  function onMoved() {
    selection.clear();
    query.reload();
    onChange();
  }

  return (
    <Card
      title={`Classes (${term.classCount})`}
      actions={<SearchBox label="Search classes" value={search} onChange={setSearch} />}
      flush
    >
      <Loaded query={query} failure="Failed to load classes. Please try again.">
        {() =>
          shown.length === 0 ? (
            <EmptyState
              icon={Presentation}
              title={search ? 'Nothing matches' : 'No classes yet'}
              action={
                !search &&
                !term.closedAt && (
                  <ButtonLink to={`/admin/classes/import?term=${term.id}`}>Import Classes</ButtonLink>
                )
              }
            />
          ) : (
            <RowList>
              {movable && (
                <li>
                  <Check checked={selection.all} onChange={selection.toggleAll}>
                    {selection.ids.length > 0 ? `${selection.ids.length} selected` : 'Select all'}
                  </Check>
                  <Button disabled={selection.ids.length === 0} onClick={() => setMoving(true)}>
                    Move to Another Term
                  </Button>
                </li>
              )}
              {emptyCount > 0 && (
                <Option
                  title={`${plural(emptyCount, 'class has', 'classes have')} no students`}
                  about="Importing the allotment enrols all who match. Or add them to one class at a time."
                >
                  <ButtonLink to={`/admin/classes/import?term=${term.id}`}>Import Classes</ButtonLink>
                </Option>
              )}
              {shown.map(({ id, name, subjectCode, professor, studentCount }) => {
                const titled = (
                  <Titled title={name}>
                    {subjectCode} · {professor.name} · {plural(studentCount, 'student')}
                  </Titled>
                );
                return (
                  <li key={id}>
                    {movable ? (
                      <Check checked={selection.has(id)} onChange={() => selection.toggle(id)}>
                        {titled}
                      </Check>
                    ) : (
                      titled
                    )}
                    {studentCount === 0 && !term.closedAt ? (
                      <ButtonLink
                        variant="quiet"
                        aria-label={`Add Students to ${name}`}
                        to={`/admin/classes/${id}/settings`}
                      >
                        Add Students
                      </ButtonLink>
                    ) : (
                      <ButtonLink
                        variant="quiet"
                        aria-label={`Register of ${name}`}
                        to={`/admin/classes/${id}/register`}
                      >
                        Register
                      </ButtonLink>
                    )}
                  </li>
                );
              })}
            </RowList>
          )
        }
      </Loaded>
      {moving && (
        <MoveDialog ids={selection.ids} others={others} onChange={onMoved} onClose={() => setMoving(false)} />
      )}
    </Card>
  );
}
