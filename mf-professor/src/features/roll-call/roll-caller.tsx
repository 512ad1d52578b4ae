import { EARLY_START_MINUTES, HOUR, MINUTE } from '@haazir/schema';
import { useHost } from '@haazir/shell/sdk';
import {
  Banner,
  Button,
  formatDateTime,
  formatTime,
  Loading,
  localDay,
  plural,
  Tabs,
  useUrlParam,
} from '@haazir/shell/ui';
import { History } from 'lucide-react';
import { useEffect, useState } from 'react';
import { DigitsForm } from './digits-form';
import { corrected, drafts, type SavedRoll, useDraft } from './draft';
import type { RollList } from './kept-lists';
import { lastPeriodOf } from './last-period';
import { OneByOne } from './one-by-one';
import { countsOf, ReadBackDialog } from './read-back';
import { rollOf } from './roll';
import styles from './roll-call.module.css';
import { RollGrid } from './roll-grid';
import { saveRoll } from './save-roll';

/** A roll that has been left for this long may not be the one that the professor has come to call. */
const STALE_AFTER = 20 * MINUTE;

/** The one that is named, if it is of that day, or else the one under way or about to begin, as the gateway will choose. */
function lectureOf({ lectures }: RollList, named: string | undefined, at: number) {
  const opened = lectures.filter(
    ({ startTime }) =>
      Date.parse(startTime) - EARLY_START_MINUTES * MINUTE <= at && localDay(startTime) === localDay(at),
  );
  return opened.find(({ id }) => id === named) ?? opened.find(({ endTime }) => at < Date.parse(endTime));
}

interface Props {
  list: RollList;
  saved: SavedRoll[];
  onSaved: (key: string) => void;
}

export function RollCaller({ list, saved, onSaved }: Props) {
  const { user, notify } = useHost();
  const [view] = useUrlParam('view');
  const named = useUrlParam('lecture')[0] || undefined;
  const [openedAt] = useState(() => corrected());
  const [reading, setReading] = useState(false);
  const held = useDraft(list.id, named);
  const key = held?.draft.key;

  // Here, or in another tab.
  const isSaved = saved.some((roll) => roll.key === key);
  useEffect(() => {
    if (isSaved && key) void drafts.remove(user.id, list.id).finally(() => onSaved(key));
  }, [isSaved, key, onSaved, user.id, list.id]);
  useEffect(() => {
    function onKeyDown(event: KeyboardEvent) {
      if (event.key !== 'Enter' || !(event.ctrlKey || event.metaKey)) return;
      event.preventDefault();
      setReading(true);
    }
    addEventListener('keydown', onKeyDown);
    return () => removeEventListener('keydown', onKeyDown);
  }, []);
  if (!held) return <Loading />;

  const { draft, setMarks, startAfresh } = held;
  const calledAt = draft.begunAt ? corrected(draft.begunAt, draft.clock) : openedAt;
  const lectureId = draft.begunAt ? draft.lectureId : named;
  const lecture = lectureOf(list, lectureId, calledAt);
  const roll = rollOf(
    list.students,
    draft.marks,
    lecture ? Date.parse(lecture.startTime) : calledAt,
    setMarks,
  );
  const last = lastPeriodOf(list, saved, calledAt);
  const earlier = saved.find(
    ({ id, calledAt: then }) => id === list.id && Math.abs(calledAt - then) < HOUR / 2,
  );
  const isAnother = draft.begunAt && (openedAt - calledAt > STALE_AFTER || (named && lecture?.id !== named));

  function copyLast({ absentIds, about }: NonNullable<typeof last>) {
    roll.setOnlyAbsent(absentIds);
    const count = list.students.filter(({ id }) => absentIds.includes(id)).length;
    notify({ type: 'info', message: `${plural(count, 'absentee')} copied from ${about}.` });
  }

  return (
    <div className={styles.page}>
      {isAnother && (
        <Banner type="warning" action={<Button onClick={startAfresh}>Discard It</Button>}>
          This roll was begun on {formatDateTime(calledAt)}, and never saved. Save it for then, or discard it
          to call a new one.
        </Banner>
      )}
      <div className={styles.ways}>
        <Tabs
          label="Way to call"
          param="view"
          tabs={[
            ['', 'Grid'],
            ['names', 'One by One'],
            ...(list.students.some(({ rollNumber }) => rollNumber)
              ? [['digits', 'Type Digits'] as const]
              : []),
          ]}
        />
        {lecture && <span>Lecture of {formatTime(lecture.startTime)}</span>}
        {last && view !== 'names' && (
          <Button variant="quiet" icon={History} onClick={() => copyLast(last)}>
            Same as Last Period
          </Button>
        )}
      </div>
      {view === 'digits' && <DigitsForm roll={roll} />}
      {view === 'names' ? <OneByOne roll={roll} onDone={() => setReading(true)} /> : <RollGrid roll={roll} />}
      <div className={styles.saving}>
        <p role="status">{countsOf(roll)}</p>
        <Button variant="primary" onClick={() => setReading(true)}>
          Save Roll
        </Button>
      </div>
      {reading && (
        <ReadBackDialog
          roll={roll}
          asksPeriods={!lecture && user.collegeName !== null}
          warning={
            earlier && !lecture
              ? `You saved a roll for this class at ${formatTime(earlier.calledAt)}. This one will count as another session.`
              : undefined
          }
          onSave={(periods) => saveRoll(user.id, list, { ...draft, lectureId }, periods)}
          onClose={() => setReading(false)}
        />
      )}
    </div>
  );
}
