import type { UserRowFragment } from '../../../generated/graphql';

export function placementOf({
  department,
  batch,
  section,
  group,
}: Partial<Pick<UserRowFragment, 'department' | 'batch' | 'section' | 'group'>>): string {
  return [department, batch, section && `Section ${section}`, group && `Group ${group}`]
    .filter(Boolean)
    .join(' · ');
}
