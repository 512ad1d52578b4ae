import { type Desk, DESK_NAMES, type RequestState } from '@haazir/schema';
import { Badge, type Tone } from './badge';
import { formatDate } from './local-time';

const LOOKS: Record<RequestState, [string, Tone]> = {
  pending: ['Pending', 'caution'],
  approved: ['Approved', 'good'],
  rejected: ['Rejected', 'poor'],
};

export function RequestBadge({ state }: { state: RequestState }) {
  const [label, tone] = LOOKS[state];
  return <Badge tone={tone}>{label}</Badge>;
}

interface Decided {
  state: RequestState;
  decidedByName: string | null;
  decidedAt: string | null;
  answer: string | null;
}

/** Who decided a request, when, and what they said. */
export function Decision({ request: { state, decidedByName, decidedAt, answer } }: { request: Decided }) {
  return (
    decidedAt && (
      <div>
        {LOOKS[state][0]} by {decidedByName} on {formatDate(decidedAt)}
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
