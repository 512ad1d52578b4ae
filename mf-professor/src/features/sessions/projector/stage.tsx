import { Button } from '@haazir/shell/ui';
import { Maximize, Minimize, X } from 'lucide-react';
import { type ReactNode, useEffect, useLayoutEffect, useRef, useState } from 'react';
import styles from './projector.module.css';

/** Keeps the screen on. A browser drops the lock whenever the tab is hidden, so it is taken again on return. */
function useWakeLock(): void {
  useEffect(() => {
    if (!('wakeLock' in navigator)) return;
    let lock: Promise<WakeLockSentinel | undefined> | undefined;
    const take = () => {
      if (document.visibilityState === 'visible')
        lock = navigator.wakeLock.request('screen').catch(() => undefined);
    };
    take();
    document.addEventListener('visibilitychange', take);
    return () => {
      document.removeEventListener('visibilitychange', take);
      void lock?.then((held) => held?.release());
    };
  }, []);
}

/** Covers the whole window, so that the hall sees nothing of the professor's other pages. */
export function Stage({ onClose, children }: { onClose: () => void; children: ReactNode }) {
  const dialog = useRef<HTMLDialogElement>(null);
  const stage = useRef<HTMLDivElement>(null);
  const [full, setFull] = useState(false);
  useWakeLock();
  useLayoutEffect(() => {
    dialog.current?.showModal();
    stage.current?.focus();
    const onChange = () => setFull(Boolean(document.fullscreenElement));
    document.addEventListener('fullscreenchange', onChange);
    return () => document.removeEventListener('fullscreenchange', onChange);
  }, []);

  const toggle = () =>
    void (full ? document.exitFullscreen() : stage.current?.requestFullscreen())?.catch(() => undefined);
  return (
    <dialog
      ref={dialog}
      className={styles.cover}
      aria-label="Projector view"
      onClose={({ target }) => target === dialog.current && onClose()}
    >
      <div ref={stage} className={styles.stage} tabIndex={-1}>
        {children}
        <div className={styles.corner}>
          {document.fullscreenEnabled && (
            <Button variant="quiet" icon={full ? Minimize : Maximize} onClick={toggle}>
              {full ? 'Exit Full Screen' : 'Full Screen'}
            </Button>
          )}
          <Button variant="quiet" icon={X} onClick={onClose}>
            Close
          </Button>
        </div>
      </div>
    </dialog>
  );
}
