import { useCan, useCommand } from '@haazir/shell/sdk';
import {
  Badge,
  Button,
  Card,
  type Column,
  ConfirmDialog,
  DataTable,
  EmptyState,
  matches,
  Row,
  SearchBox,
  Titled,
  useUrlParam,
} from '@haazir/shell/ui';
import { BookOpen, Pencil, Trash2 } from 'lucide-react';
import { useState } from 'react';
import { graphql } from '../../../generated';
import type { SubjectRowFragment } from '../../../generated/graphql';
import { SubjectDialog } from './subject-dialog';

graphql(`
  fragment SubjectRow on Subject {
    id
    name
    code
    description
    credits: exactCredits
  }
`);

const DELETE_SUBJECT = graphql(`
  mutation DeleteSubject($id: ID!) {
    result: subjectDelete(id: $id) {
      __typename
    }
  }
`);

export function SubjectList({
  subjects,
  onChange,
}: {
  subjects: SubjectRowFragment[];
  onChange: () => void;
}) {
  const can = useCan();
  const [search, setSearch] = useUrlParam('search');
  const [edited, setEdited] = useState<SubjectRowFragment>();
  const [doomed, setDoomed] = useState<SubjectRowFragment>();
  const remove = useCommand(DELETE_SUBJECT);

  const columns: Column<SubjectRowFragment>[] = [
    {
      id: 'name',
      label: 'Subject',
      sortBy: ({ name }) => name,
      cell: ({ name, description }) => <Titled title={name}>{description}</Titled>,
    },
    {
      id: 'code',
      label: 'Code',
      sortBy: ({ code }) => code,
      cell: ({ code }) => <Badge tone="accent">{code}</Badge>,
    },
    {
      id: 'credits',
      label: 'Credits',
      sortBy: ({ credits }) => credits,
      cell: ({ credits }) => `${credits} credits`,
    },
    {
      id: 'actions',
      label: 'Actions',
      kind: 'actions',
      cell: (subject) => (
        <Row justify="end">
          <Button
            variant="quiet"
            icon={Pencil}
            aria-label={`Edit ${subject.name}`}
            onClick={() => setEdited(subject)}
          >
            Edit
          </Button>
          {can('deleteRecords') && (
            <Button
              variant="quietDanger"
              icon={Trash2}
              aria-label={`Delete ${subject.name}`}
              onClick={() => setDoomed(subject)}
            >
              Delete
            </Button>
          )}
        </Row>
      ),
    },
  ];

  const searchBox = subjects.length > 0 && (
    <SearchBox label="Search subjects" value={search} onChange={setSearch} />
  );
  return (
    <Card title={`Subjects (${subjects.length})`} actions={searchBox} flush>
      {subjects.length === 0 ? (
        <EmptyState icon={BookOpen} title="No subjects">
          Get started by adding a new subject.
        </EmptyState>
      ) : (
        <DataTable
          caption="Subjects"
          columns={columns}
          rows={subjects.filter(({ name, code }) => matches(search, name, code))}
          rowKey={({ id }) => id}
        />
      )}
      {edited && <SubjectDialog subject={edited} onClose={() => setEdited(undefined)} />}
      {doomed && (
        <ConfirmDialog
          title="Delete Subject"
          question={`Are you sure you want to delete "${doomed.name}"? This action cannot be undone.`}
          confirmLabel="Delete"
          fallback="Failed to delete subject"
          onConfirm={() => remove({ id: doomed.id }).then(onChange)}
          onClose={() => setDoomed(undefined)}
        />
      )}
    </Card>
  );
}
