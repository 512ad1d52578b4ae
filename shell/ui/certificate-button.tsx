import { Paperclip } from 'lucide-react';
import { useHost } from '../sdk';
import { Button } from './button';
import { useQuickAction } from './use-action';

const LONGEST_NAME = 24;

export function CertificateButton({
  certificate: { id, name },
}: {
  certificate: { id: string; name: string };
}) {
  const { download } = useHost();
  const open = useQuickAction(
    () => download(`/certificates/${id}`),
    'Failed to open the certificate. Please try again.',
  );
  return (
    <Button variant="quiet" icon={Paperclip} busy={open.busy} title={name} onClick={() => open.run()}>
      {name.length > LONGEST_NAME ? `…${name.slice(1 - LONGEST_NAME)}` : name}
    </Button>
  );
}
