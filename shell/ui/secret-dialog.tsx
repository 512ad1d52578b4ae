import { Banner } from './banner';
import { Button, CopyButton } from './button';
import { Dialog, DialogActions } from './dialog';
import { Code } from './layout';

export function SecretDialog({
  title,
  secret,
  onClose,
}: {
  title: string;
  secret: string;
  onClose: () => void;
}) {
  return (
    <Dialog title={title} onClose={onClose}>
      <Banner type="warning">Copy it now. It is not shown again.</Banner>
      <Code>{secret}</Code>
      <DialogActions>
        <CopyButton text={secret} label="Copy" />
        <Button variant="primary" onClick={onClose}>
          Done
        </Button>
      </DialogActions>
    </Dialog>
  );
}
