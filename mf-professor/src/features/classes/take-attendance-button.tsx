import { useCommand } from '@haazir/shell/sdk';
import { Button, useQuickAction } from '@haazir/shell/ui';
import { QrCode } from 'lucide-react';
import { useNavigate } from 'react-router';
import { graphql } from '../../../generated';

const RESUME_OR_START = graphql(`
  mutation TakeAttendance($classId: ID!) {
    result: sessionResumeOrStart(classId: $classId) {
      session {
        id
      }
    }
  }
`);

/** One tap to the projector view. */
export function TakeAttendanceButton({
  classId,
  wide,
  quiet,
}: {
  classId: string;
  wide?: boolean;
  quiet?: boolean;
}) {
  const navigate = useNavigate();
  const send = useCommand(RESUME_OR_START);
  const take = useQuickAction(
    async () => navigate(`/professor/sessions/${(await send({ classId })).session.id}/projector`),
    'Failed to start session. Please try again.',
  );
  return (
    <Button
      variant={quiet ? 'secondary' : 'primary'}
      icon={QrCode}
      wide={wide}
      busy={take.busy}
      onClick={() => take.run()}
    >
      Take attendance
    </Button>
  );
}
