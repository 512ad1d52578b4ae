import { Badge, Banner, Card, Muted, plural, RowList, Titled } from '@haazir/shell/ui';
import { graphql } from '../../../generated';
import type { MailStatusFragment } from '../../../generated/graphql';

graphql(`
  fragment MailStatus on MailStatus {
    dailyLimit
    sentToday
    waiting
    serverProblem
    failureCount
    failures {
      name
      email
      error
      willRetry
    }
  }
`);

export function MailProblem({ status }: { status: MailStatusFragment | null }) {
  return (
    status?.serverProblem && (
      <Banner type="warning">
        Mail is not going out, and nothing is lost: it waits, and is tried again by itself. Tell whoever runs
        Haazir for your college what the mail server said: “{status.serverProblem}”
      </Banner>
    )
  );
}

export function MailStatus({
  status: { waiting, sentToday, dailyLimit, failureCount, failures },
}: {
  status: MailStatusFragment;
}) {
  const totals = (
    <Muted>
      {waiting} waiting · {sentToday} of {dailyLimit} sent in the last 24 hours
      {failureCount > 0 && ` · ${plural(failureCount, 'error')}`}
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
