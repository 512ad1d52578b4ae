import { ClassSettings } from '@haazir/shell/ui/staff';
import { useParams } from 'react-router';

export function ClassSettingsPage() {
  return <ClassSettings back={{ to: `/professor/classes/${useParams().id}`, label: 'Back to class' }} />;
}
