import { useMarkCommand, useOnLeave } from '@haazir/shell/staff';
import { Banner, Button, Card, formatSpan, Muted, Stack, useAction } from '@haazir/shell/ui';
import type { PaperRollState } from './paper-roll';

interface Props {
  classId: string;
  session: { id: string; startTime: string; endTime: string };
  roll: PaperRollState;
  onSaved: (sessionId: string) => void;
}

/** Gives the paper roll to a session that ended with no marks. */
export function FillCard({ classId, session: { id, startTime, endTime }, roll, onSaved }: Props) {
  const setMarks = useMarkCommand(id);
  const onLeave = useOnLeave(classId, startTime, roll.presentIds, roll.pickedArePresent);
  const fill = useAction(async () => {
    const present = await onLeave.present();
    // When nobody came, saying so is what stops the session from being offered again.
    if (present.length > 0) await setMarks(present, 'present', 'Recorded from paper');
    else
      await setMarks(
        roll.students.map((student) => student.id),
        'absent',
        'Recorded from paper',
      );
    onSaved(id);
  }, 'Failed to save attendance. Please try again.');
  return (
    <Card title="The session">
      <Stack>
        <Muted>{formatSpan(startTime, endTime)}</Muted>
        {onLeave.control}
        {fill.error && <Banner type="error">{fill.error}</Banner>}
        <Button variant="primary" busy={fill.busy} onClick={() => fill.run()}>
          Record {roll.presentIds.length - onLeave.staying.length} Present
        </Button>
      </Stack>
    </Card>
  );
}
