import { type RequestState } from '@haazir/schema';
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
