import { formatDateTime } from '@haazir/schema';
import { BellOff } from 'lucide-react';
import { useEffect, useState } from 'react';
import { Link } from 'react-router';
import { graphql } from '../../../generated';
import { useCommand, useEvents, usePageQuery } from '../../../sdk';
import {
  Badge,
  Button,
  Card,
  EmptyState,
  Loaded,
  Pager,
  Prose,
  RowList,
  Titled,
  useAction,
  useUrlPager,
} from '../../../ui';
import { useNotify } from '../../notifications/notifications';

const NOTICES = graphql(`
  query NoticeList($first: Int!, $after: String) {
    inbox {
      ...Inbox
    }
    notices(first: $first, after: $after) {
      totalCount
      nodes {
        id
        createdAt
        title
        text
        path
        isRead
        sessionToCorrect {
          id
        }
      }
    }
  }
`);

const CHANGED = graphql(`
  subscription NoticesChanged {
    inboxChanged {
      ...Inbox
    }
  }
`);

const MARK_READ = graphql(`
  mutation MarkNoticesRead($ids: [ID!]) {
    result: noticesMarkRead(ids: $ids) {
      inbox {
        ...Inbox
      }
    }
  }
`);

const ASK = graphql(`
  mutation SayIWasThere($sessionId: ID!) {
    result: correctionRequestCreate(sessionId: $sessionId, details: "I was there.") {
      __typename
    }
  }
`);

function IWasThere({ sessionId, onSent }: { sessionId: string; onSent: () => void }) {
  const [ask, notify] = [useCommand(ASK), useNotify()];
  const { run, busy } = useAction(
    async () => {
      await ask({ sessionId });
      notify({ type: 'success', message: 'Sent to your professor. Follow it under Requests.' });
      onSent();
    },
    'Failed to send the request. Please try again.',
    (message) => notify({ type: 'error', message }),
  );
  return (
    <Button busy={busy} onClick={() => run()}>
      I was there
    </Button>
  );
}

/** What is shown counts as read, and keeps its badge until the page is left. */
export function NoticeList({ zone }: { zone?: string }) {
  const paging = useUrlPager(30);
  const query = usePageQuery(NOTICES, { first: paging.first, after: paging.after }, { fresh: true });
  const markRead = useCommand(MARK_READ);
  useEvents(CHANGED, {}, query.reload);
  const unread = (query.data?.notices.nodes ?? []).flatMap(({ id, isRead }) => (isRead ? [] : id)).join();
  const [wereNew, setWereNew] = useState('');
  if (!wereNew.includes(unread)) setWereNew(`${wereNew},${unread}`);
  useEffect(() => {
    // Should it fail, they are simply still new next time.
    if (unread) markRead({ ids: unread.split(',') }).catch(console.warn);
  }, [unread, markRead]);

  return (
    <Loaded query={query} failure="Failed to load your notices. Please try again.">
      {({ notices }) => (
        <>
          <Card flush>
            {notices.totalCount === 0 ? (
              <EmptyState icon={BellOff} title="No notices">
                Whatever needs your attention comes here, and stays for 90 days.
              </EmptyState>
            ) : (
              <RowList>
                {notices.nodes.map(({ id, createdAt, title, text, path, sessionToCorrect }) => (
                  <li key={id}>
                    <Titled
                      title={
                        <>
                          <Link to={path}>{title}</Link>{' '}
                          {wereNew.includes(id) && <Badge tone="accent">New</Badge>}
                        </>
                      }
                    >
                      <Prose>{text}</Prose>
                      <small>Sent {formatDateTime(createdAt, zone)}</small>
                    </Titled>
                    {sessionToCorrect && <IWasThere sessionId={sessionToCorrect.id} onSent={query.reload} />}
                  </li>
                ))}
              </RowList>
            )}
          </Card>
          <Pager paging={paging} list={notices} />
        </>
      )}
    </Loaded>
  );
}
