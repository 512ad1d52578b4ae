import { useQuery } from '@apollo/client/react';
import { Bell as BellIcon } from 'lucide-react';
import { useState } from 'react';
import { Link } from 'react-router';
import { graphql } from '../../generated';
import { useEvents } from '../../sdk';
import styles from './frame.module.css';

graphql(`
  fragment Inbox on Inbox {
    id
    unreadCount
    countedAt
  }
`);

const INBOX = graphql(`
  query OwnInbox {
    inbox {
      ...Inbox
    }
  }
`);

const CHANGED = graphql(`
  subscription InboxChanged($since: DateTime) {
    inboxChanged(since: $since) {
      ...Inbox
    }
  }
`);

/** It asks nothing itself: each page's own query brings the count, and the subscription keeps it. */
export function Bell() {
  const inbox = useQuery(INBOX, { fetchPolicy: 'cache-only' }).data?.inbox;
  const [since, setSince] = useState<string>();
  if (inbox && !since) setSince(inbox.countedAt);
  useEvents(CHANGED, since ? { since } : undefined, () => undefined);
  const count = inbox?.unreadCount ?? 0;
  return (
    <Link
      to="/notices"
      className={styles.bell}
      aria-label={count > 0 ? `Notices, ${count} unread` : 'Notices'}
    >
      <BellIcon size={20} aria-hidden />
      {count > 0 && <span>{Math.min(count, 99)}</span>}
    </Link>
  );
}
