import { useCan, useWholeList } from '@haazir/shell/sdk';
import { Button, Loaded, Page, QuickActions } from '@haazir/shell/ui';
import { Plus } from 'lucide-react';
import { useState } from 'react';
import { graphql } from '../../generated';
import { SubjectDialog } from '../features/subjects/subject-dialog';
import { SubjectList } from '../features/subjects/subject-list';
import { SHORTCUTS } from './shortcuts';

const SUBJECTS = graphql(`
  query SubjectsPage($after: String) {
    subjects(first: 500, after: $after) {
      nodes {
        ...SubjectRow
      }
    }
  }
`);

export function SubjectsPage() {
  const can = useCan();
  const query = useWholeList(SUBJECTS, {}, (data) => data.subjects);
  const [adding, setAdding] = useState(false);
  const list = <SubjectList subjects={query.nodes} onChange={query.reload} />;
  return (
    <Page
      title="Manage Subjects"
      actions={
        <Button variant="primary" icon={Plus} onClick={() => setAdding(true)}>
          Add Subject
        </Button>
      }
    >
      <Loaded query={query} failure="Failed to load subjects. Please try again." fallback={list}>
        {() => list}
      </Loaded>
      {can('manageCollege') && (
        <QuickActions actions={[SHORTCUTS.classes, SHORTCUTS.users, SHORTCUTS.dashboard]} />
      )}
      {adding && <SubjectDialog onAdded={query.reload} onClose={() => setAdding(false)} />}
    </Page>
  );
}
