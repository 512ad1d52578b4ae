import { usePageQuery } from '@haazir/shell/sdk';
import { ButtonLink, Card, Columns, Loaded, Muted, Stack } from '@haazir/shell/ui';
import { Upload } from 'lucide-react';
import { graphql } from '../../generated';
import { CountingForm } from '../features/college/counting-form';
import { LockForm } from '../features/college/lock-form';
import { AttendanceSection } from './attendance-section';

const RULES = graphql(`
  query RulesPage {
    collegePolicy {
      ...CollegePolicy
    }
  }
`);

export function RulesPage() {
  const query = usePageQuery(RULES, {}, { fresh: true });
  return (
    <AttendanceSection title="Attendance Rules" subtitle="They apply to every class of your college.">
      <Loaded query={query} failure="Failed to load college details. Please try again.">
        {({ collegePolicy }) => (
          <Columns>
            <CountingForm policy={collegePolicy} />
            <Stack gap="wide">
              <LockForm lockedThrough={collegePolicy.lockedThrough} />
              <Card
                title="Starting in Mid-term"
                footer={
                  <ButtonLink icon={Upload} to="/admin/attendance/import">
                    Import Figures
                  </ButtonLink>
                }
              >
                <Muted>
                  Bring each student's figures so far from your old registers. They count as brought forward.
                </Muted>
              </Card>
            </Stack>
          </Columns>
        )}
      </Loaded>
    </AttendanceSection>
  );
}
