import { clsx } from 'clsx';
import { type ReactNode, useId, useLayoutEffect, useRef } from 'react';
import { Banner } from './banner';
import { Button } from './button';
import styles from './dialog.module.css';
import { useAction } from './use-action';

interface Props {
  title: string;
  onClose: () => void;
  role?: 'alertdialog';
  wide?: boolean;
  children: ReactNode;
}

/** A native modal, open for as long as it is rendered. */
export function Dialog({ title, onClose, role, wide, children }: Props) {
  const ref = useRef<HTMLDialogElement>(null);
  const titleId = useId();
  useLayoutEffect(() => {
    const dialog = ref.current;
    dialog?.showModal();
    // Closing before it is removed gives the focus back to whatever opened it.
    return () => dialog?.close();
  }, []);

  return (
    <dialog
      ref={ref}
      className={clsx(styles.dialog, wide && styles.wide)}
      role={role}
      aria-labelledby={titleId}
      onClose={({ target, currentTarget }) => target === currentTarget && !currentTarget.open && onClose()}
    >
      <h2 id={titleId}>{title}</h2>
      {children}
    </dialog>
  );
}

export function DialogActions({ children }: { children: ReactNode }) {
  return <div className={styles.actions}>{children}</div>;
}

interface ConfirmProps {
  title: string;
  question: string;
  /** What else goes with it. */
  consequence?: ReactNode;
  confirmLabel: string;
  /** Nothing is lost by it, so its button is not red. */
  harmless?: boolean;
  fallback: string;
  onConfirm: () => Promise<unknown>;
  onClose: () => void;
}

/** Asks before something that cannot be undone. A failure shows inside it. */
export function ConfirmDialog({
  title,
  question,
  consequence,
  confirmLabel,
  harmless,
  fallback,
  onConfirm,
  onClose,
}: ConfirmProps) {
  const confirm = useAction(() => onConfirm().then(onClose), fallback);
  return (
    <Dialog title={title} role="alertdialog" onClose={onClose}>
      <p>{question}</p>
      {consequence && <p className={styles.consequence}>{consequence}</p>}
      {confirm.error && <Banner type="error">{confirm.error}</Banner>}
      <DialogActions>
        <Button onClick={onClose}>Cancel</Button>
        <Button variant={harmless ? 'primary' : 'danger'} busy={confirm.busy} onClick={() => confirm.run()}>
          {confirmLabel}
        </Button>
      </DialogActions>
    </Dialog>
  );
}
