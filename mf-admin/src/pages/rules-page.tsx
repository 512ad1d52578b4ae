import { adminPath, useCan, useCommand, usePageQuery } from '@haazir/shell/sdk';
import { Banner, ButtonLink, Card, Columns, Loaded, Muted, Stack } from '@haazir/shell/ui';
import { Upload } from 'lucide-react';
import { graphql } from '../../generated';
import { CountingForm } from '../features/college/counting-form';
import { LockForm } from '../features/college/lock-form';
import { UPDATE_POLICY } from '../features/college/policy-card';
import { AttendanceSection } from './attendance-section';

const RULES = graphql(`
  query RulesPage {
    terms(first: 100) {
      nodes {
        id
        name
        closedAt
      }
    }
    collegePolicy {
      ...CollegePolicy
    }
  }
`);

const LOCK = graphql(`
  mutation LockAttendance($through: Day, $reason: String) {
    result: attendanceLock(through: $through, reason: $reason) {
      collegePolicy {
        ...CollegePolicy
      }
    }
  }
`);

export function RulesPage() {
  const can = useCan();
  const [update, lock] = [useCommand(UPDATE_POLICY), useCommand(LOCK)];
  const query = usePageQuery(RULES, {}, { fresh: true });
  const open = query.data?.terms.nodes.filter(({ closedAt }) => !closedAt) ?? [];
  return (
    <AttendanceSection
      title="Attendance Rules"
      subtitle={
        open.length > 0
          ? `They apply to every class of ${open.map(({ name }) => name).join(' and ')}.`
          : 'No term is open. Your next one starts with these.'
      }
    >
      {open.length > 1 && can('manageTerms') && (
        <Banner type="warning" action={<ButtonLink to={adminPath('/terms')}>Terms</ButtonLink>}>
          What you change here changes in all {open.length} open terms. To see or change one term's own, open
          it under Terms.
        </Banner>
      )}
      <Loaded query={query} failure="Failed to load college details. Please try again.">
        {({ collegePolicy }) => (
          <Columns>
            {can('manageCollege') && <CountingForm policy={collegePolicy} save={update} />}
            <Stack gap="wide">
              {can('lockAttendance') && <LockForm lockedThrough={collegePolicy.lockedThrough} save={lock} />}
              {can('placeStudents') && (
                <Card
                  title="Starting in Mid-term"
                  footer={
                    <ButtonLink icon={Upload} to={adminPath('/attendance/import')}>
                      Import Figures
                    </ButtonLink>
                  }
                >
                  <Muted>
                    Bring each student's figures so far from your old registers. They count as brought
                    forward.
                  </Muted>
                </Card>
              )}
            </Stack>
          </Columns>
        )}
      </Loaded>
    </AttendanceSection>
  );
}
