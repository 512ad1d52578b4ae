import { Card, Facts } from '@haazir/shell/ui';

export function StudentInstructions() {
  return (
    <Card title="Instructions for Students">
      <Facts
        items={[
          ['Scan', "Point your phone's camera at the QR, and open the link."],
          ['Or type', 'Open Haazir, tap Mark Attendance and enter the 6 digits.'],
          ['Check', 'You are marked only once you see the green tick.'],
        ]}
      />
    </Card>
  );
}
