import {
  Button,
  Card,
  Check,
  FormDialog,
  matchesStudent,
  Row,
  RowList,
  SearchBox,
  TextAreaField,
  StudentName,
  useForm,
  useSelection,
} from '@haazir/shell/ui';
import { ClipboardPaste } from 'lucide-react';
import { useEffect, useEffectEvent, useState } from 'react';
import type { DraftStore } from './draft';
import { matchPasted, type Student } from './match-pasted';
import styles from './paper.module.css';

/** Who was present, as a paper roll gives it: by its few absentees, or by its few signatures. */
export function usePaperRoll(students: Student[], draft: DraftStore) {
  const [pickedArePresent, setPickedArePresent] = useState(draft.read().pickedArePresent ?? false);
  const picked = useSelection(
    students.map(({ id }) => id),
    draft.read().picked,
  );
  const keep = useEffectEvent(
    () => students.length > 0 && draft.keep({ picked: picked.ids, pickedArePresent }),
  );
  const ticks = picked.ids.join();
  useEffect(() => void keep(), [ticks, pickedArePresent]);
  const presentIds = students.filter(({ id }) => picked.has(id) === pickedArePresent).map(({ id }) => id);
  return { students, picked, pickedArePresent, setPickedArePresent, presentIds };
}

export type PaperRollState = ReturnType<typeof usePaperRoll>;

function PasteDialog({ roll, onClose }: { roll: PaperRollState; onClose: () => void }) {
  const form = useForm({
    defaults: { pasted: '' },
    check({ pasted }) {
      const { unmatched } = matchPasted(pasted, roll.students);
      return unmatched.length > 0
        ? [
            {
              field: 'pasted',
              message: `Not exactly one student of this class: ${unmatched.join(', ')}. Correct or remove them, and a heading too.`,
            },
          ]
        : [];
    },
    submit: ({ pasted }) =>
      Promise.resolve(roll.picked.add(matchPasted(pasted, roll.students).ids)).then(onClose),
    fallback: 'Failed to read the list. Please try again.',
  });
  return (
    <FormDialog form={form} title="Paste a List" submitLabel="Tick Them" onClose={onClose}>
      <TextAreaField
        form={form}
        name="pasted"
        label={roll.pickedArePresent ? 'Who was present' : 'Who was absent'}
        rows={8}
        hint="Roll numbers, full names or e-mail addresses, one to a line or with commas between. A roll number may have its name beside it."
      />
    </FormDialog>
  );
}

export function PaperRoll({ roll }: { roll: PaperRollState }) {
  const { students, picked, pickedArePresent, setPickedArePresent, presentIds } = roll;
  const [search, setSearch] = useState('');
  const [pasting, setPasting] = useState(false);
  return (
    <>
      <Row justify="between">
        <Row>
          <Button aria-pressed={!pickedArePresent} onClick={() => setPickedArePresent(false)}>
            All present except…
          </Button>
          <Button aria-pressed={pickedArePresent} onClick={() => setPickedArePresent(true)}>
            Only these
          </Button>
        </Row>
        <Button variant="quiet" icon={ClipboardPaste} onClick={() => setPasting(true)}>
          Paste a List
        </Button>
      </Row>
      <Card
        title={pickedArePresent ? 'Tick who was present' : 'Tick who was absent'}
        actions={<SearchBox label="Search students" value={search} onChange={setSearch} />}
        footer={
          <p role="status">
            {presentIds.length} present, {students.length - presentIds.length} absent
          </p>
        }
        flush
      >
        <div className={styles.scroller}>
          <RowList>
            {students
              .filter((student) => matchesStudent(search, student))
              .map(({ id, ...student }) => (
                <li key={id}>
                  <Check checked={picked.has(id)} onChange={() => picked.toggle(id)}>
                    <StudentName student={student} />
                  </Check>
                </li>
              ))}
          </RowList>
        </div>
      </Card>
      {pasting && <PasteDialog roll={roll} onClose={() => setPasting(false)} />}
    </>
  );
}
