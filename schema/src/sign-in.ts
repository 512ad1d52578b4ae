export const SSO_PATH = '/auth/sso';

/** The calls that read or set a cookie. Each needs `BROWSER_HEADER`, which no other site's page can send. */
export const BROWSER_PATH = '/auth/browser';
export const BROWSER_HEADER = 'haazir-page';

/** A cookie that the page can read, which says that there is a login to restore. Browsers share cookies between ports. */
export function keptCookieName(port: string): string {
  return `haazir-kept${port}`;
}

/** Why single sign-on sent someone back to the login page, as its `sso` parameter. */
export const SSO_FAILURES = {
  unavailable: 'Your college’s sign-in service cannot be reached just now. Please try again shortly.',
  cancelled: 'The sign-in was cancelled, or your college’s service turned it down.',
  failed:
    'The sign-in could not be completed. Please try again. If this page is inside another app, open it in your browser first.',
  outsider: 'That is not an account of your college. Sign in with the one that your college gave you.',
} as const;
export type SsoFailure = keyof typeof SSO_FAILURES;

export const DOUBTS = ['unfamiliar', 'someoneElses'] as const;
export type Doubt = (typeof DOUBTS)[number];

export const DOUBT_LABELS: Record<Doubt, string> = {
  unfamiliar: 'Unfamiliar browser',
  someoneElses: 'Someone else’s browser',
};
