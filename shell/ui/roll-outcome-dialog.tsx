import type { ReactNode } from 'react';
import { Banner } from './banner';
import { Button } from './button';
import { Dialog, DialogActions } from './dialog';

/** What came of pasting roll numbers. */
export function RollOutcomeDialog({
  title,
  notFound,
  children,
  onClose,
}: {
  title: string;
  notFound: string[];
  children?: ReactNode;
  onClose: () => void;
}) {
  return (
    <Dialog title={title} onClose={onClose}>
      {notFound.length > 0 && (
        <Banner type="warning">No confirmed student has these roll numbers: {notFound.join(', ')}</Banner>
      )}
      {children}
      <DialogActions>
        <Button variant="primary" onClick={onClose}>
          Done
        </Button>
      </DialogActions>
    </Dialog>
  );
}
