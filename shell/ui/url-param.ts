import { useState } from 'react';
import { useLocation, useSearchParams } from 'react-router';

/** The parameter that holds the place in a list. A change of any other starts the list again. */
export const PAGE_PARAM = 'after';

export function withParam(params: URLSearchParams | string, name: string, value: string): URLSearchParams {
  const next = new URLSearchParams(params);
  next.delete(PAGE_PARAM);
  if (value) next.set(name, value);
  else next.delete(name);
  return next;
}

/** A filter kept in the address, so that a reload or a shared link shows the same view. */
export function useUrlParam(name: string): [string, (value: string) => void] {
  const [params, setParams] = useSearchParams();
  const { pathname } = useLocation();
  // The router renders a new address a moment after the browser has it, and a second change may come in between.
  const current = () => (location.pathname === pathname ? location.search : params);
  return [params.get(name) ?? '', (value) => setParams(withParam(current(), name, value), { replace: true })];
}

/** What is being typed for a value that is kept elsewhere. It gives way when the value changes from outside, as on Back. */
export function useDraft(value: string, onChange: (value: string) => void) {
  const [typed, setTyped] = useState(value);
  const [seen, setSeen] = useState(value);
  const [sent, setSent] = useState(value);
  if (value !== seen) {
    setSeen(value);
    setSent(value);
    if (value !== sent) setTyped(value);
  }
  function send(next: string) {
    setSent(next);
    onChange(next);
  }
  return { typed, setTyped, send };
}
