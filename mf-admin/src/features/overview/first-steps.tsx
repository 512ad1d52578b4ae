import { canBeSkipped, type SetUpStep } from '@haazir/schema';
import { useCommand } from '@haazir/shell/sdk';
import {
  Badge,
  Button,
  ButtonLink,
  Card,
  Muted,
  Option,
  Row,
  RowList,
  useQuickAction,
} from '@haazir/shell/ui';
import { graphql } from '../../../generated';
import type { SetUpProgressFragment } from '../../../generated/graphql';

graphql(`
  fragment SetUpProgress on SetUpProgress {
    step
    done
    skipped
  }
`);

const SKIP = graphql(`
  mutation SkipSetUpStep($step: SetUpStep!) {
    result: setUpStepSkip(step: $step) {
      steps {
        ...SetUpProgress
      }
    }
  }
`);

const STEPS: Record<SetUpStep, [title: string, about: string, action: string, path: string]> = {
  term: ['Term', 'Its first and last day, and the percentage that it requires.', 'Set Up the Term', 'terms'],
  people: [
    'People',
    "Professors and students, from your office's own spreadsheet.",
    'Import People',
    'users/import',
  ],
  classes: [
    'Classes',
    'One sheet makes the subjects and classes, and enrols who matches.',
    'Import Classes',
    'classes/import',
  ],
  timetable: [
    'Timetable',
    "Shows everyone today's lectures, and you those that were not taken.",
    'Import Timetable',
    'timetable/import',
  ],
  duties: ['Duties', 'Heads, class advisers, the office and the exam cell.', 'Give Duties', 'users/duties'],
  invitations: [
    'Invitations',
    'Each person gets a link, by mail or on paper, to choose a password.',
    'Invite People',
    'users/invite',
  ],
};

interface StepProps {
  progress: SetUpProgressFragment;
  number: number;
  isNext: boolean;
  onSkipped: () => void;
}

function Step({ progress: { step, done, skipped }, number, isNext, onSkipped }: StepProps) {
  const [title, about, action, path] = STEPS[step];
  const send = useCommand(SKIP);
  const skip = useQuickAction(
    () => send({ step }).then(onSkipped),
    'Failed to skip the step. Please try again.',
  );
  return (
    <Option title={`${number}. ${title}`} about={done ? null : about}>
      <Row>
        {done ? <Badge tone="good">Done</Badge> : skipped && <Badge>Skipped</Badge>}
        {!done && !skipped && canBeSkipped(step) && (
          <Button variant="quiet" aria-label={`Skip ${title}`} busy={skip.busy} onClick={() => skip.run()}>
            Skip
          </Button>
        )}
        {!done && (
          <ButtonLink variant={isNext ? 'primary' : 'secondary'} to={`/admin/${path}`}>
            {action}
          </ButtonLink>
        )}
      </Row>
    </Option>
  );
}

interface Props {
  steps: SetUpProgressFragment[];
  onSkipped: () => void;
}

/** What a college has still to do to move in. It goes when nothing is left, and is brief once it has classes. */
export function FirstSteps({ steps, onSkipped }: Props) {
  const left = steps.filter(({ done, skipped }) => !done && !skipped);
  const isBrief = steps.some(({ step, done }) => step === 'classes' && done);
  const done = steps.filter((each) => each.done).length;
  return (
    left.length > 0 && (
      <Card
        title="Set Up Your College"
        actions={
          <Muted>
            {done} of {steps.length} done
          </Muted>
        }
        flush
      >
        <RowList>
          {(isBrief ? left : steps).map((each) => (
            <Step
              key={each.step}
              progress={each}
              number={steps.indexOf(each) + 1}
              isNext={each === left[0]}
              onSkipped={onSkipped}
            />
          ))}
        </RowList>
      </Card>
    )
  );
}
