import { SECOND } from '@haazir/schema';

import { Lane, lanePerCaller } from './lane';

const patienceMs = 15 * SECOND;

/** How one gateway shares itself out, so that no caller can hold up a hall. They are entered in this order. */
export function createLanes() {
  return {
    /** As many as a browser sends at once. */
    requestsOf: lanePerCaller({ width: 6, mostWaiting: 100, patienceMs }),
    /** A hall's dashboards open together. A few at a time leave the event loop short turns for the marks between them. */
    studentReads: new Lane({ width: 3, patienceMs }),
    /** One GraphQL request may fan out into hundreds of use cases. */
    readsOf: lanePerCaller({ width: 3, patienceMs }),
    heavyOf: lanePerCaller({ width: 2, patienceMs }),
    /** One more than a caller may have, so that there is always room for someone else. */
    heavy: new Lane({ width: 3, patienceMs }),
  };
}

export type Lanes = ReturnType<typeof createLanes>;
