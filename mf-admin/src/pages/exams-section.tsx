import { adminPath, useCan } from '@haazir/shell/sdk';
import { Page, PathTabs } from '@haazir/shell/ui';

const SECTIONS = [
  ['', 'Published Lists', 'viewStudents'],
  ['/condonation', 'Condonation', 'viewCondonations'],
  ['/files', 'Files', 'viewStudents'],
] as const;

/** One of the pages under Exams, with the way to the others. */
export function ExamsSection({ children, ...page }: Parameters<typeof Page>[0]) {
  const can = useCan();
  const tabs = SECTIONS.filter(([, , needs]) => can(needs)).map(
    ([path, label]) => [adminPath(`/exams${path}`), label] as const,
  );
  return (
    <Page {...page}>
      <PathTabs label="Exams" tabs={tabs} />
      {children}
    </Page>
  );
}
