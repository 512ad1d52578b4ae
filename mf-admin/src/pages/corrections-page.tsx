import { CorrectionInbox } from '@haazir/shell/staff';
import { AttendanceSection } from './attendance-section';

export function CorrectionsPage() {
  return (
    <AttendanceSection
      title="Corrections"
      subtitle="Professors answer their students. Late changes need the head, and a locked day an admin."
    >
      <CorrectionInbox />
    </AttendanceSection>
  );
}
