import { usePageQuery } from '@haazir/shell/sdk';
import { Loaded } from '@haazir/shell/ui';
import { graphql } from '../../generated';
import { ApprovalsForm } from '../features/college/approvals-form';
import { AttendanceSection } from './attendance-section';

const APPROVALS = graphql(`
  query ApprovalsPage {
    approvalRules {
      ...ApprovalRules
    }
  }
`);

export function ApprovalsPage() {
  const query = usePageQuery(APPROVALS, {}, { fresh: true });
  return (
    <AttendanceSection
      title="Approvals"
      subtitle="Who decides leave, and what professors may do by themselves."
    >
      <Loaded query={query} failure="Failed to load college details. Please try again.">
        {({ approvalRules }) => <ApprovalsForm rules={approvalRules} />}
      </Loaded>
    </AttendanceSection>
  );
}
