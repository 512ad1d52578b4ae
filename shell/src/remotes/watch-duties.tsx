import { useApolloClient } from '@apollo/client/react';
import { useEffect, useRef } from 'react';
import { graphql } from '../../generated';
import { useEvents, usePageQuery } from '../../sdk';

const DUTIES = graphql(`
  query DutiesInForce {
    viewerMustAddSecondFactor
    viewer {
      id
      duties {
        id
        inForce
      }
    }
  }
`);

const MAY_HAVE_CHANGED = graphql(`
  subscription DutiesMayHaveChanged {
    classesChanged {
      noticedAt
    }
  }
`);

/** When a duty ends, what it showed goes at once, and with the last of them the office closes. */
export function WatchDuties() {
  const client = useApolloClient();
  const { data, reload } = usePageQuery(DUTIES, {});
  useEvents(MAY_HAVE_CHANGED, {}, reload);
  const now = data && JSON.stringify(data);
  const before = useRef(now);
  useEffect(() => {
    if (now && before.current && now !== before.current)
      client.refetchQueries({ include: 'active' }).catch(() => undefined);
    before.current = now ?? before.current;
  }, [now, client]);
  return null;
}
