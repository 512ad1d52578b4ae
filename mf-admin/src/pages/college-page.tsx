import { useHost, usePageQuery } from '@haazir/shell/sdk';
import { Button, Card, Columns, Facts, Loaded, Muted, QuickActions, Stack } from '@haazir/shell/ui';
import { Pencil } from 'lucide-react';
import { useState } from 'react';
import { graphql } from '../../generated';
import type { CollegeDetailsFragment } from '../../generated/graphql';
import { AdminsCard } from '../features/college/admins-card';
import { CollegeForm } from '../features/college/college-form';
import { PolicyCard } from '../features/college/policy-card';
import { SignInCard } from '../features/college/sign-in-card';
import { TimeZoneCard } from '../features/college/time-zone-card';
import { SHORTCUTS } from './shortcuts';
import { CollegeSection } from './college-section';

const COLLEGE = graphql(`
  query CollegePage {
    collegeDetails {
      ...CollegeDetails
      timeZone
    }
    collegePolicy {
      ...CollegePolicy
    }
    signInRules {
      ...SignInRules
    }
    admins(first: 500) {
      nodes {
        ...CollegeAdmin
      }
    }
  }
`);

function Details({ college }: { college: CollegeDetailsFragment }) {
  const shown = (field: 'code' | 'address' | 'city' | 'state' | 'pincode') =>
    college[field] ?? <Muted>No {field} provided</Muted>;
  return (
    <Stack gap="wide">
      <Facts
        items={[
          ['College Name', college.name],
          ['College Code', shown('code')],
          ['Address', shown('address')],
        ]}
      />
      <Facts
        items={[
          ['City', shown('city')],
          ['State', shown('state')],
          ['Pincode', shown('pincode')],
        ]}
      />
    </Stack>
  );
}

export function CollegePage() {
  const { notify } = useHost();
  const query = usePageQuery(COLLEGE, {});
  const [editing, setEditing] = useState(false);

  function onSaved() {
    setEditing(false);
    notify({ type: 'success', message: 'College details saved.' });
  }
  function onCancel() {
    setEditing(false);
    query.reload();
  }

  const edit = query.data && !editing && (
    <Button variant="primary" icon={Pencil} onClick={() => setEditing(true)}>
      Edit Details
    </Button>
  );
  return (
    <CollegeSection
      title="Manage College"
      heading="College Information"
      subtitle="View and manage your college details"
      actions={edit}
    >
      <Loaded query={query} failure="Failed to load college details. Please try again.">
        {({ collegeDetails }) => (
          <Card>
            {editing ? (
              <CollegeForm college={collegeDetails} onSaved={onSaved} onCancel={onCancel} />
            ) : (
              <Details college={collegeDetails} />
            )}
          </Card>
        )}
      </Loaded>
      {query.data && <TimeZoneCard timeZone={query.data.collegeDetails.timeZone} />}
      {query.data && (
        <Columns>
          <Stack gap="wide">
            <PolicyCard policy={query.data.collegePolicy} />
            <AdminsCard admins={query.data.admins.nodes} />
          </Stack>
          <SignInCard rules={query.data.signInRules} />
        </Columns>
      )}
      <QuickActions actions={[SHORTCUTS.subjects, SHORTCUTS.users, SHORTCUTS.classes]} />
    </CollegeSection>
  );
}
