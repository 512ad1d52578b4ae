import { useState } from 'react';
import { useCommand, useHost } from '../../../sdk';
import { Banner, Button, Dialog, DialogActions, formatSpan, Muted, Stack, useAction } from '../../../ui';
import { graphql } from '../../generated';
import { CancelDialog, CoverDialog, MoveDialog, SET_COVER } from './change-dialogs';
import { forEachOf, LECTURE_FAILED, type LectureDialogProps } from './lecture';
import { SwapDialog } from './own-class-dialogs';

const RESTORE = graphql(`
  mutation RestoreLecture($id: ID!) {
    result: lectureRestore(id: $id) {
      __typename
    }
  }
`);

const STEPS = { cancel: CancelDialog, move: MoveDialog, cover: CoverDialog, swap: SwapDialog };

/** All that can be done about one lecture. */
export function ChangeLectureDialog(props: LectureDialogProps) {
  const { hall, onClose } = props;
  const [{ state, startTime, endTime, covered, teacherName, movedFrom, viewerCovers, viewerCanChange }] =
    hall;
  const { user } = useHost();
  const [step, setStep] = useState<keyof typeof STEPS>();
  const [restore, uncover] = [useCommand(RESTORE), useCommand(SET_COVER)];
  const action = useAction(
    (send: (variables: { id: string }) => Promise<unknown>) => forEachOf(props, (id) => send({ id })),
    LECTURE_FAILED,
  );
  const Step = step && STEPS[step];
  if (Step) return <Step {...props} />;

  const isOn = state !== 'cancelled';
  const choices: [shown: unknown, label: string, choose: () => void][] = [
    [viewerCanChange && isOn, 'Cancel Lecture', () => setStep('cancel')],
    [viewerCanChange && !isOn, 'Undo Cancellation', () => action.run(restore)],
    [viewerCanChange, state === 'planned' ? 'Move' : 'Hold It Another Day', () => setStep('move')],
    [viewerCanChange && isOn && movedFrom, 'Move Back', () => action.run(restore)],
    [
      viewerCanChange && state === 'planned' && user.confirmed,
      covered ? 'Ask Someone Else to Cover' : 'Ask for Cover',
      () => setStep('cover'),
    ],
    [viewerCovers && isOn, 'Teach My Own Subject Instead', () => setStep('swap')],
    [covered && isOn, viewerCovers ? 'Decline' : `Take Back from ${teacherName}`, () => action.run(uncover)],
  ];
  return (
    <Dialog title={hall.map((lecture) => lecture.class.name).join(' and ')} onClose={onClose}>
      <Muted>{formatSpan(startTime, endTime)}. This one lecture only.</Muted>
      {action.error && <Banner type="error">{action.error}</Banner>}
      <Stack gap="tight">
        {choices.map(
          ([shown, label, choose]) =>
            Boolean(shown) && (
              <Button key={label} wide onClick={choose}>
                {label}
              </Button>
            ),
        )}
      </Stack>
      <DialogActions>
        <Button variant="quiet" busy={action.busy} onClick={onClose}>
          Close
        </Button>
      </DialogActions>
    </Dialog>
  );
}
