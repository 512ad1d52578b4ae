import { EARLY_START_MINUTES, HOUR, MINUTE } from '@haazir/schema';
import { useHost } from '@haazir/shell/sdk';
import {
  Banner,
  Button,
  Choice,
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
import { amend, calledAt, corrected, drafts, type SavedRoll, useDraft } from './draft';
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

/** The day's lectures that have opened, and the one that is named, or else the first under way whose roll is not called. */
function lecturesAt({ lectures }: RollList, at: number, named?: string, called?: string) {
  const opened = lectures.filter(
    ({ startTime }) =>
      Date.parse(startTime) - EARLY_START_MINUTES * MINUTE <= at && localDay(startTime) === localDay(at),
  );
  const current = opened.filter(({ endTime }) => at < Date.parse(endTime));
  return {
    opened,
    lecture: opened.find(({ id }) => id === named) ?? current.find(({ id }) => id !== called) ?? current[0],
  };
}

interface Props {
  list: RollList;
  saved: SavedRoll[];
  onSaved: (key: string) => void;
}

export function RollCaller({ list, saved, onSaved }: Props) {
  const { user, notify } = useHost();
  const [view] = useUrlParam('view');
  const [named, setNamed] = useUrlParam('lecture');
  const [openedAt] = useState(() => corrected());
  const [reading, setReading] = useState(false);
  const held = useDraft(list.id);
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

  const { draft, change, startAfresh } = held;
  const at = draft.begunAt ? calledAt(draft) : openedAt;
  const before = draft.amends ? undefined : saved.find(({ id }) => id === list.id);
  const { opened, lecture } = lecturesAt(
    list,
    at,
    draft.begunAt ? draft.lectureId : named,
    before?.lectureId,
  );
  const lectureId = lecture?.id;
  const roll = rollOf(list.students, draft.marks, lecture ? Date.parse(lecture.startTime) : at, (marks) =>
    change({ marks, lectureId }),
  );
  const last = !draft.amends && lastPeriodOf(list, saved, at);
  const earlier =
    before &&
    (lecture ? before.lectureId === lectureId : Math.abs(at - calledAt(before)) < HOUR / 2) &&
    before;
  const again =
    earlier &&
    `You saved a roll for this ${lecture ? 'lecture' : 'class'} at ${formatTime(calledAt(earlier))}. This one will ${lecture ? 'be compared with it' : 'count as another session'}.`;
  const isOld = draft.begunAt && (openedAt - at > STALE_AFTER || (named && lectureId !== named));

  function copyLast({ absentIds, about }: { absentIds: string[]; about: string }) {
    roll.addAbsent(absentIds);
    const count = list.students.filter(({ id }) => absentIds.includes(id)).length;
    notify({ type: 'info', message: `${plural(count, 'absentee')} copied from ${about}.` });
  }

  function chooseLecture(chosen: string) {
    setNamed(chosen);
    change({ lectureId: chosen });
  }

  const discard = <Button onClick={startAfresh}>Discard It</Button>;
  return (
    <div className={styles.page}>
      {draft.amends ? (
        <Banner type="info" action={discard}>
          This is a correction to the roll of {formatDateTime(at)}.
        </Banner>
      ) : isOld ? (
        <Banner type="warning" action={discard}>
          This roll was begun on {formatDateTime(at)}, and never saved. Save it for then, or discard it to
          call a new one.
        </Banner>
      ) : (
        earlier && (
          <Banner
            type="warning"
            action={<Button onClick={() => void amend(user.id, earlier)}>Change That One</Button>}
          >
            {again}
          </Banner>
        )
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
        {opened.length > (lecture ? 1 : 0) && !draft.amends ? (
          <Choice
            label="Lecture"
            value={lectureId ?? ''}
            options={[
              ...(lecture ? [] : [['', 'An extra one'] as const]),
              ...opened.map(({ id, startTime }) => [id, formatTime(startTime)] as const),
            ]}
            onChange={chooseLecture}
          />
        ) : (
          lecture && <span>Lecture of {formatTime(lecture.startTime)}</span>
        )}
        {last && view !== 'names' && (
          <Button variant="quiet" icon={History} onClick={() => copyLast(last)}>
            Same as Last Period
          </Button>
        )}
      </div>
      {view === 'digits' && <DigitsForm roll={roll} />}
      {view === 'names' ? <OneByOne roll={roll} onDone={() => setReading(true)} /> : <RollGrid roll={roll} />}
      {draft.begunAt && !draft.amends && !isOld && (
        <div>
          <Button variant="quietDanger" onClick={startAfresh}>
            Discard This Roll
          </Button>
        </div>
      )}
      <div className={styles.saving}>
        <p role="status">{countsOf(roll)}</p>
        <Button variant="primary" onClick={() => setReading(true)}>
          Save Roll
        </Button>
      </div>
      {reading && (
        <ReadBackDialog
          roll={roll}
          asksPeriods={!lecture && !draft.amends && user.collegeName !== null}
          warning={again || undefined}
          onSave={(periods) => saveRoll(user.id, list, { ...draft, lectureId }, periods)}
          onClose={() => setReading(false)}
        />
      )}
    </div>
  );
}
