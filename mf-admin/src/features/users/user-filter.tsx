import { USER_STATUSES, type UserStatus } from '@haazir/schema';
import { ChoiceFilter, FilterRow } from '@haazir/shell/ui';
import { useSearchParams } from 'react-router';
import { graphql } from '../../../generated';
import type { PlacementsFragment, UserFilter } from '../../../generated/graphql';

graphql(`
  fragment Placements on Placements {
    departments
    batches
    sections
    groups
  }
`);

export const STATUS_LABELS: Record<UserStatus, string> = {
  active: 'Active',
  unconfirmed: 'Not confirmed',
  notActivated: 'No password yet',
  deactivated: 'Deactivated',
};

/** The filter that the address holds. */
export function useUserFilter(): UserFilter {
  const [params] = useSearchParams();
  const text = (name: string) => params.get(name) ?? undefined;
  return {
    search: text('search'),
    role: (['student', 'professor'] as const).find((role) => role === text('role')),
    status: USER_STATUSES.find((status) => status === text('status')),
    department: text('department'),
    batch: Number(text('batch')) || undefined,
    section: text('section'),
    group: text('group'),
  };
}

export function isUnfiltered(filter: UserFilter): boolean {
  return !Object.values(filter).some((value) => String(value ?? '').trim());
}

export function UserFilters({
  placements,
  withStatus,
}: {
  placements: PlacementsFragment;
  withStatus?: boolean;
}) {
  return (
    <FilterRow>
      <ChoiceFilter
        name="role"
        label="Kind"
        options={[
          ['student', 'Students'],
          ['professor', 'Professors'],
        ]}
      />
      {withStatus && <ChoiceFilter name="status" label="Status" options={Object.entries(STATUS_LABELS)} />}
      <ChoiceFilter name="department" label="Department" options={placements.departments} />
      <ChoiceFilter name="batch" label="Batch" options={placements.batches} />
      <ChoiceFilter name="section" label="Section" options={placements.sections} />
      <ChoiceFilter name="group" label="Lab Group" options={placements.groups} />
    </FilterRow>
  );
}
