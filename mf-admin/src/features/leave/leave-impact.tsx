import { OUTCOME_NAMES, STANDING_LABELS } from '@haazir/schema';
import { usePageQuery } from '@haazir/shell/sdk';
import {
  Banner,
  Button,
  Dialog,
  DialogActions,
  formatDateTime,
  Loaded,
  Muted,
  Titled,
} from '@haazir/shell/ui';
import { ListChecks } from 'lucide-react';
import { useState } from 'react';
import { graphql } from '../../../generated';
import type { ImpactFiguresFragment } from '../../../generated/graphql';

graphql(`
  fragment ImpactFigures on AttendanceFigures {
    attendedSessions
    totalSessions
    percentage
    standing
  }
`);

const IMPACT = graphql(`
  query LeaveImpact($id: ID!) {
    leaveRequest(id: $id) {
      id
      impact {
        note
        changes {
          class {
            id
            name
          }
          before {
            ...ImpactFigures
          }
          after {
            ...ImpactFigures
          }
        }
        lectures {
          startTime
          outcome
          class {
            id
            subjectCode
          }
        }
      }
    }
  }
`);

function describe({ attendedSessions, totalSessions, percentage, standing }: ImpactFiguresFragment): string {
  return totalSessions === 0
    ? 'nothing counted'
    : `${percentage}% (${attendedSessions}/${totalSessions}, ${STANDING_LABELS[standing]})`;
}

function Impact({ id }: { id: string }) {
  const query = usePageQuery(IMPACT, { id }, { fresh: true });
  return (
    <Loaded query={query} failure="Failed to load the request. Please try again.">
      {({ leaveRequest }) => {
        const { note, changes = [], lectures = [] } = leaveRequest?.impact ?? {};
        const attended = lectures.filter(({ outcome }) => outcome === 'present' || outcome === 'late').length;
        return (
          <>
            {note && <Banner type="warning">{note}</Banner>}
            {attended > 0 && (
              <Banner type="warning">
                They were marked present in {attended} of the {lectures.length} lectures that it covers.
              </Banner>
            )}
            {changes.map(({ class: taught, before, after }) => (
              <Titled key={taught.id} title={taught.name}>
                {describe(before) === describe(after)
                  ? `Stays at ${describe(before)}`
                  : `From ${describe(before)} to ${describe(after)}`}
              </Titled>
            ))}
            <Titled title={`Lectures that it covers (${lectures.length})`}>
              {lectures.map(({ startTime, outcome, class: taught }, index) => (
                <div key={index}>
                  {formatDateTime(startTime)} · {taught.subjectCode} ·{' '}
                  {outcome ? OUTCOME_NAMES[outcome][1] : 'Yet to be held'}
                </div>
              ))}
            </Titled>
            {changes.length === 0 && !note && (
              <Muted>No session has been held within it, so no figure changes yet.</Muted>
            )}
          </>
        );
      }}
    </Loaded>
  );
}

/** What approving would come to, on asking. */
export function LeaveImpact({ id, name }: { id: string; name: string }) {
  const [open, setOpen] = useState(false);
  return (
    <>
      <Button
        variant="quiet"
        icon={ListChecks}
        aria-label={`Lectures and figures: ${name}`}
        onClick={() => setOpen(true)}
      >
        Lectures and figures
      </Button>
      {open && (
        <Dialog title={`If ${name}'s Leave Is Approved`} wide onClose={() => setOpen(false)}>
          <Impact id={id} />
          <DialogActions>
            <Button onClick={() => setOpen(false)}>Close</Button>
          </DialogActions>
        </Dialog>
      )}
    </>
  );
}
