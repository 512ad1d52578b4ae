import { ClassSettings } from '@haazir/shell/staff';
import { useParams } from 'react-router';

export function ClassSettingsPage() {
  return <ClassSettings back={{ to: `/professor/classes/${useParams().id}`, label: 'Back to class' }} />;
}
