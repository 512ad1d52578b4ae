import { Page } from '@haazir/shell/ui';
import { CorrectionInbox } from '@haazir/shell/staff';

export function RequestsPage() {
  return (
    <Page title="Requests" subtitle="Students who say that they were there, and rolls that need an answer.">
      <CorrectionInbox />
    </Page>
  );
}
