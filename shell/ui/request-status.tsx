import { type Desk, DESK_NAMES, type RequestState } from '@haazir/schema';
import { Badge, type Tone } from './badge';
import { formatDate } from './local-time';

const LOOKS: Record<RequestState, [string, Tone]> = {
  pending: ['Pending', 'caution'],
  approved: ['Approved', 'good'],
  rejected: ['Rejected', 'poor'],
};

const labelOf = (state: RequestState, isObjection?: boolean) =>
  isObjection && state === 'approved' ? 'Upheld' : LOOKS[state][0];

export function RequestBadge({ state, isObjection }: { state: RequestState; isObjection?: boolean }) {
  return <Badge tone={LOOKS[state][1]}>{labelOf(state, isObjection)}</Badge>;
}

interface Decided {
  state: RequestState;
  decidedByName: string | null;
  decidedAt: string | null;
  answer: string | null;
  isObjection?: boolean;
}

/** Who decided a request, when, and what they said. */
export function Decision({
  request: { state, decidedByName, decidedAt, answer, isObjection },
}: {
  request: Decided;
}) {
  return (
    decidedAt && (
      <div>
        {labelOf(state, isObjection)} by {decidedByName} on {formatDate(decidedAt)}
        {answer && `: ${answer}`}
      </div>
    )
  );
}

interface Way {
  waitsFor: Desk | null;
  steps: { desk: Desk; decidedByName: string | null; decidedAt: string | null; answer: string | null }[];
  decidedAt: string | null;
}

/** The steps that a leave request has passed, and where it waits. */
export function LeaveWay({ leave: { waitsFor, steps, decidedAt: ended } }: { leave: Way }) {
  const passed = steps.filter(
    ({ decidedAt }) => decidedAt && (!ended || Date.parse(ended) - Date.parse(decidedAt) > 1000),
  );
  return (
    <>
      {passed.map(({ desk, decidedByName, decidedAt, answer }, index) => (
        <div key={index}>
          Passed on by {decidedByName}, {DESK_NAMES[desk]}, on {formatDate(decidedAt ?? '')}
          {answer && `: ${answer}`}
        </div>
      ))}
      {waitsFor && <div>Waiting for {DESK_NAMES[waitsFor]}</div>}
    </>
  );
}
