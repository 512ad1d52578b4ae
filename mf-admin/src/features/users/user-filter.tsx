import { USER_STATUSES, type UserStatus } from '@haazir/schema';
import { Choice, Row, useUrlParam } from '@haazir/shell/ui';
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

function Filter({
  name,
  label,
  options,
}: {
  name: string;
  label: string;
  options: (readonly [string, string])[];
}) {
  const [value, setValue] = useUrlParam(name);
  return (
    options.length > 0 && (
      <Choice label={label} value={value} options={[['', 'All'], ...options]} onChange={setValue} />
    )
  );
}

const plain = (values: (string | number)[]) => values.map((value) => [String(value), String(value)] as const);

export function UserFilters({
  placements,
  withStatus,
}: {
  placements: PlacementsFragment;
  withStatus?: boolean;
}) {
  return (
    <Row>
      <Filter
        name="role"
        label="Kind"
        options={[
          ['student', 'Students'],
          ['professor', 'Professors'],
        ]}
      />
      {withStatus && <Filter name="status" label="Status" options={Object.entries(STATUS_LABELS)} />}
      <Filter name="department" label="Department" options={plain(placements.departments)} />
      <Filter name="batch" label="Batch" options={plain(placements.batches)} />
      <Filter name="section" label="Section" options={plain(placements.sections)} />
      <Filter name="group" label="Lab Group" options={plain(placements.groups)} />
    </Row>
  );
}
