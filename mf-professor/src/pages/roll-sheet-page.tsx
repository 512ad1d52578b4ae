import { Button, Loaded, Page } from '@haazir/shell/ui';
import { Printer } from 'lucide-react';
import { useLocation, useParams } from 'react-router';
import { RollSheet } from '../features/paper/roll-sheet';
import { ClassNotFound } from './class-not-found';
import { useClassList } from './use-class-list';

export function RollSheetPage() {
  const { id = '' } = useParams();
  const { state } = useLocation() as { state: { from?: string } | null };
  const { query, taught, students } = useClassList(id);
  return (
    <Page
      title="Roll Sheet"
      subtitle={taught && `${taught.name} · ${taught.subjectCode} · ${taught.collegeName}`}
      back={
        state?.from
          ? { to: state.from, label: 'Back to the record' }
          : { to: `/professor/classes/${id}`, label: 'Back to class' }
      }
      actions={
        taught && (
          <Button variant="primary" icon={Printer} onClick={() => print()}>
            Print
          </Button>
        )
      }
    >
      <Loaded query={query} failure="Failed to load class details. Please try again.">
        {() => (taught ? <RollSheet students={students} /> : <ClassNotFound />)}
      </Loaded>
    </Page>
  );
}
