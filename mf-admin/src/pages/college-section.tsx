import { Page, PathTabs } from '@haazir/shell/ui';

const TABS = [
  ['/admin/colleges', 'Details'],
  ['/admin/colleges/departments', 'Departments'],
  ['/admin/colleges/messages', 'Messages'],
  ['/admin/colleges/letterhead', 'Letterhead'],
  ['/admin/colleges/systems', 'Other Systems'],
  ['/admin/colleges/data', 'Data'],
  ['/admin/audit', 'Audit Trail'],
] as const;

/** One of the pages under College, with the way to the others. */
export function CollegeSection({ children, ...page }: Parameters<typeof Page>[0]) {
  return (
    <Page {...page}>
      <PathTabs label="College" tabs={TABS} />
      {children}
    </Page>
  );
}
