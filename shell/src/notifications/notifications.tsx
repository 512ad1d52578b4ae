import { X } from 'lucide-react';
import { createContext, type ReactNode, use, useCallback, useEffect, useState } from 'react';
import { useLocation } from 'react-router';
import type { Notice } from '../../sdk';
import { Banner, Button } from '../../ui';
import { useLogin } from '../auth/use-login';
import styles from './notifications.module.css';

const DISMISS_MS = 5000;

const NotifyContext = createContext<(notice: Notice) => void>(() => undefined);

export function useNotify(): (notice: Notice) => void {
  return use(NotifyContext);
}

function noticeIn(state: unknown): Notice | undefined {
  const { type, message } = (state ?? {}) as Partial<Notice>;
  if (typeof message !== 'string') return undefined;
  return { message, type: type === 'success' || type === 'error' ? type : 'info' };
}

/** Shows one notice at a time, from `notify` or from a navigation's state. */
export function Notifications({ children }: { children: ReactNode }) {
  const location = useLocation();
  const person = useLogin()?.user.id;
  // A notice is for whoever was logged in when it was given, even if it comes late.
  const [given, setGiven] = useState(() => ({ person, notice: noticeIn(location.state) }));
  const setNotice = useCallback((notice?: Notice) => setGiven({ person, notice }), [person]);
  const notice = given.person === person ? given.notice : undefined;
  const [seen, setSeen] = useState(location);
  if (location !== seen) {
    setSeen(location);
    setNotice(noticeIn(location.state) ?? notice);
  }

  useEffect(() => {
    // Taken out of the history, so that a reload or the back button does not show it again.
    if (noticeIn(location.state)) history.replaceState({ ...(history.state as object), usr: null }, '');
  }, [location]);

  useEffect(() => {
    if (!notice) return;
    const timer = setTimeout(() => setNotice(undefined), DISMISS_MS);
    return () => clearTimeout(timer);
  }, [notice, setNotice]);

  const close = (
    <Button variant="quiet" icon={X} aria-label="Close notification" onClick={() => setNotice(undefined)} />
  );
  return (
    <NotifyContext value={setNotice}>
      {children}
      <div className={styles.corner} aria-live="polite">
        {notice && (
          <Banner type={notice.type} action={close}>
            {notice.message}
          </Banner>
        )}
      </div>
    </NotifyContext>
  );
}
