import type { WebConfig } from '@haazir/schema';

function originsOf(urls: string[]): string[] {
  return [...new Set(urls.filter((url) => url.startsWith('http')).map((url) => new URL(url).origin))];
}

/** No inline script and no eval. Code may come from this origin and from the configured remotes alone. */
export function contentSecurityPolicy({ gateway, remotes }: WebConfig, host: string): string {
  const code = ["'self'", ...originsOf(Object.values(remotes))].join(' ');
  const others = originsOf([gateway, ...Object.values(remotes)]);
  // Safari before 15.4 does not take 'self' to include the page's own WebSockets.
  const ownSockets = /^[\w.-]+(:\d+)?$/.test(host) ? [`ws://${host}`, `wss://${host}`] : [];
  const connections = [
    "'self'",
    ...ownSockets,
    ...others,
    ...others.map((origin) => origin.replace('http', 'ws')),
  ].join(' ');
  return [
    "default-src 'self'",
    `script-src ${code}`,
    `style-src ${code}`,
    `img-src ${code} data:`,
    `connect-src ${connections}`,
    // A remote on another origin can start a worker only from a blob. What that loads is still bound by script-src.
    "worker-src 'self' blob:",
    "object-src 'none'",
    "base-uri 'none'",
    "form-action 'self'",
    "frame-ancestors 'none'",
  ].join('; ');
}
