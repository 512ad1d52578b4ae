import { Hourglass } from 'lucide-react';
import { useEffect } from 'react';
import type { PageQuery } from '../../sdk';
import { Button, Card, EmptyState, LoadFailure, Page } from '../../ui';

const RECHECK_MS = 15_000;

export function WaitingPage({
  collegeName,
  viewer,
}: {
  collegeName: string | null;
  viewer: PageQuery<unknown>;
}) {
  const { reload, loading } = viewer;
  useEffect(() => {
    const timer = setInterval(reload, RECHECK_MS);
    return () => clearInterval(timer);
  }, [reload]);

  return (
    <Page title="Waiting for approval" narrow>
      <LoadFailure query={viewer} message="Failed to check your account. Please try again." />
      <Card>
        <EmptyState
          icon={Hourglass}
          title={`${collegeName ?? 'Your college'} already has an admin`}
          action={
            <Button busy={loading} onClick={reload}>
              Check Again
            </Button>
          }
        >
          Ask them to confirm you in Manage Users. This page opens by itself once they have.
        </EmptyState>
      </Card>
    </Page>
  );
}
