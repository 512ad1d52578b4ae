import { Badge, Card, Muted, RowList, Titled } from '@haazir/shell/ui';
import { graphql } from '../../../generated';
import type { MailStatusFragment } from '../../../generated/graphql';

graphql(`
  fragment MailStatus on MailStatus {
    dailyLimit
    sentToday
    waiting
    failureCount
    failures {
      name
      email
      error
      willRetry
    }
  }
`);

export function MailStatus({
  status: { waiting, sentToday, dailyLimit, failureCount, failures },
}: {
  status: MailStatusFragment;
}) {
  const totals = (
    <Muted>
      {waiting} waiting · {failureCount} failed · {sentToday} of {dailyLimit} sent in the last 24 hours
    </Muted>
  );
  return (
    <Card title="Mail" actions={totals} flush>
      <RowList>
        {failures.map(({ name, email, error, willRetry }) => (
          <li key={email}>
            <Titled title={`${name} (${email})`}>{error}</Titled>
            <Badge tone={willRetry ? 'caution' : 'poor'}>{willRetry ? 'Will retry' : 'Failed'}</Badge>
          </li>
        ))}
      </RowList>
    </Card>
  );
}
