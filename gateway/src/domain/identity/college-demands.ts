import type { User } from '../../db/entities/user';
import type { Context } from '../core/context';
import { DomainError } from '../core/domain-error';

// What a college asks of its members' ways in.

type Member = Pick<User, 'college'> & Partial<Pick<User, 'role' | 'passwordAllowedUntil'>>;

/** The demand lapses on a server that has no provider, and for a day for someone whom the operator has let back in. */
export function refuseIfSsoRequired(
  { site, clock }: Context,
  { college, passwordAllowedUntil }: Member,
): void {
  if (!site.sso || !college?.ssoRequired || Number(passwordAllowedUntil) > +clock.now()) return;
  throw new DomainError(
    'SSO_REQUIRED',
    `${college.name} requires its own account, so passwords and links are not used. Choose “Sign in with ${site.sso.name}” on the login page.`,
  );
}

export function refuseShortPassword({ college, role }: Member, password: string): void {
  const least = (role !== 'student' && college?.staffPasswordLength) || 0;
  if ([...password].length >= least) return;
  throw new DomainError(
    'INVALID_INPUT',
    `Password must be at least ${least} characters for staff of ${college?.name}`,
    { field: 'password' },
  );
}
