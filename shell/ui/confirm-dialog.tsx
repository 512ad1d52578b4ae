import { type ReactNode, useState } from 'react';
import { wantsReason } from '../sdk';
import { Banner } from './banner';
import { Button } from './button';
import { Dialog, DialogActions } from './dialog';
import styles from './dialog.module.css';
import { TextField } from './fields';
import { Form, SubmitButton, useForm } from './form';
import { useAction } from './use-action';

interface Props {
  title: string;
  question: string;
  /** What else goes with it. */
  consequence?: ReactNode;
  /** A way to the same end that loses nothing. */
  safer?: { label: string; about: string; run: () => Promise<unknown> };
  /** Choices that bear on it. */
  children?: ReactNode;
  confirmLabel: string;
  /** Nothing is lost by it, so its button is not red. */
  harmless?: boolean;
  fallback: string;
  /** The reason is empty until the server has asked for one. */
  onConfirm: (reason: string) => Promise<unknown>;
  onClose: () => void;
}

/** Asks before a weighty step. A failure shows inside it, and so does a field for a reason if the server wants one. */
export function ConfirmDialog({
  title,
  question,
  consequence,
  safer,
  children,
  confirmLabel,
  harmless,
  fallback,
  onConfirm,
  onClose,
}: Props) {
  const [needsReason, setNeedsReason] = useState(false);
  const instead = useAction(async () => safer?.run().then(onClose), fallback);
  const form = useForm({
    defaults: { reason: '' },
    check: () => [],
    submit: ({ reason }) =>
      onConfirm(reason).then(onClose, (error: unknown) => {
        if (wantsReason(error)) setNeedsReason(true);
        throw error;
      }),
    fallback,
  });

  return (
    <Dialog title={title} role="alertdialog" onClose={onClose}>
      <p>{question}</p>
      {consequence && <p className={styles.consequence}>{consequence}</p>}
      {safer && <p className={styles.consequence}>{safer.about}</p>}
      {children}
      {instead.error && <Banner type="error">{instead.error}</Banner>}
      <Form form={form}>
        {needsReason && <TextField form={form} name="reason" label="Reason" autoFocus />}
        <DialogActions>
          <Button onClick={onClose}>Cancel</Button>
          {safer && (
            <Button busy={instead.busy} onClick={() => instead.run()}>
              {safer.label}
            </Button>
          )}
          <SubmitButton form={form} variant={harmless ? 'primary' : 'danger'}>
            {confirmLabel}
          </SubmitButton>
        </DialogActions>
      </Form>
    </Dialog>
  );
}
