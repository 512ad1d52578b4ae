import { CorrectionInbox } from '@haazir/shell/staff';
import { AttendanceSection } from './attendance-section';

export function CorrectionsPage() {
  return (
    <AttendanceSection
      title="Corrections"
      subtitle="Professors answer these. Only you can approve one for a locked day."
    >
      <CorrectionInbox />
    </AttendanceSection>
  );
}
