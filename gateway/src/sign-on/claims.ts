import type { VouchedFor } from '../domain/identity/single-sign-on';

const text = (value: unknown) => (typeof value === 'string' ? value : undefined);

const isEntra = (issuer: string) => /^login\.microsoftonline\.(com|us)$/.test(new URL(issuer).hostname);
const isGoogle = (issuer: string) => new URL(issuer).hostname === 'accounts.google.com';

/** What a provider's claims can be trusted to say. Undefined for someone who is not the college's own. */
export function personIn(
  issuer: string,
  claims: Record<string, unknown> & { sub: string },
  domains: string[],
): VouchedFor | undefined {
  const person = (subject: string, isVerified: boolean) => ({
    issuer,
    subject,
    email: isVerified ? text(claims.email) : undefined,
    name: text(claims.name),
  });
  if (isEntra(issuer)) {
    // A guest was authenticated elsewhere, which `idp` names. An address can be edited, unless `xms_edov` vouches for it.
    const [tenant, object] = [text(claims.tid), text(claims.oid)];
    const isGuest = Number(claims.acct) === 1 || !(text(claims.idp) ?? issuer).includes(tenant ?? '');
    if (!tenant || !object || isGuest) return undefined;
    return person(`${tenant}/${object}`, ['true', '1'].includes(String(claims.xms_edov)));
  }
  // Anyone can open a personal Google account on a college's address. Only one that the college manages has `hd`.
  if (isGoogle(issuer) && !domains.includes(text(claims.hd)?.toLowerCase() ?? '')) return undefined;
  return person(claims.sub, String(claims.email_verified) === 'true');
}
