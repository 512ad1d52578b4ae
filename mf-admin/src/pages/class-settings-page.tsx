import { adminPath } from '@haazir/shell/sdk';
import { ClassSettings } from '@haazir/shell/staff';

export function ClassSettingsPage() {
  return <ClassSettings back={{ to: adminPath('/classes'), label: 'All classes' }} />;
}
