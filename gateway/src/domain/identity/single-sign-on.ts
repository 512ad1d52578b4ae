import { email as emailRule, fullName, secondFactorInput } from '@haazir/schema';
import * as z from 'zod';
import { College } from '../../db/entities/college';
import { User } from '../../db/entities/user';
import { execute, sql } from '../../db/sql';
import { audit } from '../core/audit';
import type { Context } from '../core/context';
import { DomainError } from '../core/domain-error';
import { commandInSteps, inTransaction } from '../core/use-case';
import { voidLinks } from './links';
import { deactivated } from './log-in';
import { insertUser } from './new-user';
import { clearSecondFactors, passSecondStep } from './second-step';
import { issueTicket, readTicket, spendTicket } from './tickets';
import { issueToken, revokeAllTokens } from './tokens';

const vouchedFor = z.object({
  issuer: z.string(),
  subject: z.string(),
  /** Only one that the provider has verified. */
  email: z.string().optional(),
  name: z.string().optional(),
});

/** Whom the provider says this browser's person is. */
export type VouchedFor = z.output<typeof vouchedFor>;

/** Keeps the provider's word until the page comes for its login, perhaps with a second step. */
export function noteSignOn(context: Context, person: VouchedFor): Promise<string> {
  return issueTicket(context, 'sso', JSON.stringify(person));
}

const refusal = (message: string) => new DomainError('SSO_REFUSED', message);
const expired = () => refusal('This sign-in has expired, or has been used. Please sign in again.');

function addressOf({ site }: Context, person: VouchedFor): string {
  const email = emailRule.safeParse(person.email).data;
  if (!email)
    throw refusal(`${site.sso?.name} has not verified this account's address. Ask your college's office.`);
  const domains = site.sso?.domains ?? [];
  if (domains.includes(email.slice(email.indexOf('@') + 1))) return email;
  throw refusal(
    `${email} is not an address of your college. Sign in with the one that ends in ${domains.join(' or ')}.`,
  );
}

/** By subject, or the first time by address. Null when there is no account. */
async function accountOf(context: Context, person: VouchedFor): Promise<User | null> {
  const { em } = context;
  const user =
    (await em.findOne(User, { ssoIssuer: person.issuer, ssoSubject: person.subject })) ??
    (await em.findOne(User, { email: addressOf(context, person) }));
  if (user?.ssoIssuer === person.issuer && user.ssoSubject !== person.subject)
    throw refusal(
      `${user.email} is already tied to another ${context.site.sso?.name} account. Ask your college's admin to untie it.`,
    );
  if (user?.deactivatedAt) throw deactivated();
  return user;
}

async function newStudent(context: Context, person: VouchedFor): Promise<User> {
  const [email, nameKey] = [addressOf(context, person), context.site.sso?.newStudentsCollege];
  const college = nameKey ? await context.em.findOne(College, { nameKey }) : null;
  if (!college)
    throw refusal(
      `There is no account here for ${email}. Ask your college's office to add you, with this address.`,
    );
  const name = fullName.safeParse(person.name).data ?? email.slice(0, 120);
  const user = await insertUser(context, {
    name,
    email,
    role: 'student',
    passwordHash: null,
    college,
    confirmed: false,
  });
  audit(context, 'user.created', { person: user, newValue: email });
  return user;
}

/** Anyone could have registered the address, so whatever they hold ends when its owner arrives. */
async function evict(context: Context, user: User, { name }: VouchedFor): Promise<void> {
  user.passwordHash = null;
  if (!user.confirmed) user.name = fullName.safeParse(name).data ?? user.name;
  // Stored first: that waits for a login in hand, whose new token the revocation then sees.
  await context.em.flush();
  await revokeAllTokens(context, [user.id]);
  if (!user.confirmed) await clearSecondFactors(context, user.id);
  await execute(context.em, sql`update user_account set calendar_key = default where id = ${user.id}`);
}

export const finishSignOn = commandInSteps({
  needs: 'anyone',
  input: secondFactorInput.extend({ ticket: z.string() }),
  async run(outer, { ticket, ...proof }) {
    const content = await readTicket(outer, 'sso', ticket);
    if (!content) throw expired();
    const person = vouchedFor.parse(JSON.parse(content));
    const found = await accountOf(outer, person);
    // Whoever asks from within the account holds its password too, and so is nobody else.
    const isFromWithin = outer.actor?.tokenKind === 'login' && outer.actor.id === found?.id;
    // The factor of an account that nobody vouches for may be a stranger's, and must not keep the owner out.
    if (found && (found.confirmed || !found.registeredSelf)) await passSecondStep(outer, found.id, proof);

    return inTransaction(outer, async (context) => {
      if (!(await spendTicket(context, 'sso', ticket))) throw expired();
      await execute(context.em, sql`select from user_account where id = ${found?.id ?? null} for update`);
      const known = await accountOf(context, person);
      if (known?.id !== found?.id) throw expired();
      const user = known ?? (await newStudent(context, person));
      const endedPassword = user.registeredSelf && !isFromWithin;
      if (endedPassword) await evict(context, user, person);
      user.registeredSelf = false;
      if (user.ssoIssuer !== person.issuer) {
        Object.assign(user, { ssoIssuer: person.issuer, ssoSubject: person.subject });
        await voidLinks(context, [user.id]);
        audit(context, 'sso.linked', {
          person: user,
          newValue: user.email,
          reason: endedPassword ? 'Its password and logins ended' : undefined,
        });
      }
      return { token: issueToken(context, user.id).secret, user, endedPassword };
    });
  },
});
