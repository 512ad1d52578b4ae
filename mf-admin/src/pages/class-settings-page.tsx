import { ClassSettings } from '@haazir/shell/ui/staff';

export function ClassSettingsPage() {
  return <ClassSettings back={{ to: '/admin/classes', label: 'All classes' }} />;
}
