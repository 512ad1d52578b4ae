import { Download } from 'lucide-react';
import { Button, Card, Muted, useAction } from '../../../ui';
import { useConnection } from '../../api/connection';

export function OwnData() {
  const { download } = useConnection().files;
  const saving = useAction(
    () => download('/student/export.zip'),
    'Failed to download your data. Please try again.',
  );
  const button = (
    <Button icon={Download} busy={saving.busy} onClick={() => saving.run()}>
      Download
    </Button>
  );
  return (
    <Card title="Your Data" actions={button}>
      <Muted>
        {saving.error ??
          'Your marks, requests, certificates and published lines, as spreadsheets in one zip file.'}
      </Muted>
    </Card>
  );
}
