import { useHost, useShelf } from '@haazir/shell/sdk';
import { Card, EmptyState, Loaded, Loading, Page, useUrlParam } from '@haazir/shell/ui';
import { Users } from 'lucide-react';
import { useParams } from 'react-router';
import { savedRolls } from '../features/roll-call/draft';
import { useRollLists } from '../features/roll-call/kept-lists';
import { Receipt } from '../features/roll-call/receipt';
import { RollCaller } from '../features/roll-call/roll-caller';
import { ClassNotFound } from './class-not-found';

/** Calls a roll or, given `?saved=`, shows the one that was just called. */
export function RollCallPage() {
  const { id = '' } = useParams();
  const { query, lists } = useRollLists(id);
  const saved = useShelf(savedRolls, useHost().user.id);
  const [savedKey, setSavedKey] = useUrlParam('saved');
  const list = lists?.[0];
  const justSaved = saved?.find(({ key }) => key === savedKey);

  function content() {
    if (!lists || !saved) return <Loading />;
    if (!list)
      return (
        <Loaded query={query} failure="This class's list is not on this device yet. Try again with a signal.">
          {() => <ClassNotFound />}
        </Loaded>
      );
    if (justSaved) return <Receipt list={list} saved={justSaved} onLeave={() => setSavedKey('')} />;
    if (list.students.length > 0)
      return <RollCaller key={id} list={list} saved={saved} onSaved={setSavedKey} />;
    return (
      <Card>
        <EmptyState icon={Users} title="No students yet">
          Share the class's join code, or add students under Students & Settings.
        </EmptyState>
      </Card>
    );
  }

  return (
    <Page title="Call the Roll" subtitle={list && `${list.name} · ${list.subjectCode}`}>
      {content()}
    </Page>
  );
}
