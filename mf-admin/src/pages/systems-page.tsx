import { usePageQuery } from '@haazir/shell/sdk';
import { ButtonLink, Card, Check, Loaded, Muted, Pager, useUrlPager, useUrlParam } from '@haazir/shell/ui';
import { KeyRound } from 'lucide-react';
import { useEffect } from 'react';
import { graphql } from '../../generated';
import { Deliveries } from '../features/messages/deliveries';
import { Webhooks } from '../features/messages/webhooks';
import { CollegeSection } from './college-section';

const SYSTEMS = graphql(`
  query SystemsPage($first: Int!, $after: String, $undelivered: Boolean) {
    webhooks {
      ...WebhookRow
    }
    webhookDeliveries(first: $first, after: $after, undelivered: $undelivered) {
      totalCount
      nodes {
        ...DeliveryRow
      }
    }
  }
`);

const FOLLOW_MS = 3000;

export function SystemsPage() {
  const paging = useUrlPager(25);
  const [undelivered, setUndelivered] = useUrlParam('undelivered');
  const query = usePageQuery(SYSTEMS, {
    undelivered: undelivered !== '',
    first: paging.first,
    after: paging.after,
  });
  const { reload } = query;
  const isWaiting = query.data?.webhookDeliveries.nodes.some(({ state }) => state === 'waiting');
  useEffect(() => {
    const timer = isWaiting ? setInterval(reload, FOLLOW_MS) : undefined;
    return () => clearInterval(timer);
  }, [isWaiting, reload]);
  const tokens = (
    <ButtonLink icon={KeyRound} to="/account?show=service-tokens">
      Service Tokens
    </ButtonLink>
  );
  return (
    <CollegeSection
      title="Other Systems"
      subtitle="Webhooks tell your ERP or SMS service what happens. Service tokens let it ask."
      actions={tokens}
    >
      <Loaded query={query} failure="Failed to load the webhooks. Please try again.">
        {({ webhooks, webhookDeliveries }) => (
          <>
            <Webhooks webhooks={webhooks} onChange={reload} />
            {(webhookDeliveries.totalCount > 0 || undelivered) && (
              <Card
                title={`Deliveries (${webhookDeliveries.totalCount})`}
                actions={
                  <Check
                    checked={undelivered !== ''}
                    onChange={() => setUndelivered(undelivered ? '' : 'true')}
                  >
                    Not delivered
                  </Check>
                }
                footer={<Muted>One that fails is tried again over a day. They are kept for 30 days.</Muted>}
                flush
              >
                <Deliveries deliveries={webhookDeliveries.nodes} onChange={reload} />
              </Card>
            )}
            <Pager paging={paging} list={webhookDeliveries} />
          </>
        )}
      </Loaded>
    </CollegeSection>
  );
}
