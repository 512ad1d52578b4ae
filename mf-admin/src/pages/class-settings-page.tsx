import { ClassSettings } from '@haazir/shell/staff';

export function ClassSettingsPage() {
  return <ClassSettings back={{ to: '/admin/classes', label: 'All classes' }} />;
}
