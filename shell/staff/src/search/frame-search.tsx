import { Search } from 'lucide-react';
import type { FormEvent } from 'react';
import { createPortal } from 'react-dom';
import { createSearchParams, useLocation, useNavigate } from 'react-router';
import { ButtonLink, useHome } from '../../../ui';
import styles from './frame-search.module.css';

export const SEARCH_LABEL = 'Find a student or class';

/** The search box in the shell's header. A phone has room only for the way to it. */
export function FrameSearch() {
  const navigate = useNavigate();
  const pathname = `${useHome()}/search`;
  const slot = document.getElementById('frame-tools');
  if (useLocation().pathname === pathname || !slot) return null;
  function onSubmit(event: FormEvent<HTMLFormElement>) {
    event.preventDefault();
    const q = event.currentTarget.querySelector('input')?.value ?? '';
    void navigate({ pathname, search: createSearchParams({ q }).toString() });
  }
  return createPortal(
    <div className={styles.search}>
      <form role="search" onSubmit={onSubmit}>
        <Search size={16} aria-hidden />
        <input aria-label={SEARCH_LABEL} placeholder={SEARCH_LABEL} maxLength={120} enterKeyHint="search" />
      </form>
      <ButtonLink variant="quiet" icon={Search} to={pathname} aria-label="Find" />
    </div>,
    slot,
  );
}
