import { noInput, signInRulesInput } from '@haazir/schema';
import { College } from '../../db/entities/college';
import { User } from '../../db/entities/user';
import { execute, executeOne, sql } from '../../db/sql';
import { can } from '../access/capabilities';
import { audit } from '../core/audit';
import { type ActorContext, collegeOf } from '../core/context';
import { DomainError } from '../core/domain-error';
import { topics } from '../core/topics';
import { command, query } from '../core/use-case';
import { lockCollegeForUpdate } from './for-update';

async function rulesOf({ em, site }: ActorContext, college: College) {
  const { id, ssoRequired, secondFactorRequired, staffPasswordLength, holdsDoubtfulMarks } = college;
  const counts = await executeOne<{ outsideDomainsCount: number; withoutFactorCount: number }>(
    em,
    sql`select count(*) filter (where sso_subject is null and split_part(email, '@', 2) <> all(${site.sso?.domains ?? []}::text[]))::int as "outsideDomainsCount",
          count(*) filter (where role <> 'student' and (role = 'college_admin' or exists (select from duty where user_id = u.id))
            and not exists (select from second_factor where user_id = u.id))::int as "withoutFactorCount"
        from user_account u where college_id = ${id} and deactivated_at is null`,
  );
  return {
    id,
    ssoName: site.sso?.name,
    ssoRequired,
    secondFactorRequired,
    staffPasswordLength,
    holdsDoubtfulMarks,
    ...counts,
  };
}

const linesOf = (college: College) => [
  `Single sign-on: ${college.ssoRequired ? 'required' : 'optional'}`,
  `Second factor: ${college.secondFactorRequired ? 'required' : 'optional'}`,
  `Shortest password for staff: ${college.staffPasswordLength ?? 6}`,
  `Marks from unfamiliar browsers: ${college.holdsDoubtfulMarks ? 'held' : 'flagged'}`,
];

export const readSignInRules = query({
  needs: can.manageCollege,
  input: noInput,
  run: async (context) => rulesOf(context, await context.em.findOneOrFail(College, collegeOf(context))),
});

/** An admin can demand only what they meet themselves, so that a college cannot lock itself out. */
export const setSignInRules = command({
  needs: can.manageCollege,
  needsLogin: true,
  input: signInRulesInput,
  async run(context, { staffPasswordLength = null, ...rules }) {
    const { em, actor, site, events } = context;
    const college = await lockCollegeForUpdate(context);
    if (
      rules.ssoRequired &&
      !college.ssoRequired &&
      !(site.sso && (await em.findOneOrFail(User, actor.id)).ssoSubject)
    )
      throw new DomainError(
        'CONFLICT',
        site.sso
          ? `First connect your own account to ${site.sso.name}, on your account page, to be sure that it works.`
          : 'Single sign-on is not set up on this server.',
        { field: 'ssoRequired' },
      );
    if (rules.secondFactorRequired && !college.secondFactorRequired) {
      const own = await execute<object>(em, sql`select from second_factor where user_id = ${actor.id}`);
      if (own.length === 0)
        throw new DomainError('CONFLICT', 'First add a second factor to your own account.', {
          field: 'secondFactorRequired',
        });
      for (const { id } of await execute<{ id: string }>(
        em,
        sql`select distinct user_id as id from duty where college_id = ${college.id}`,
      ))
        events.publish(topics.person(id));
    }
    const before = linesOf(college);
    Object.assign(college, rules, { staffPasswordLength });
    for (const [index, newValue] of linesOf(college).entries())
      if (newValue !== before[index]) audit(context, 'policy.updated', { oldValue: before[index], newValue });
    return rulesOf(context, college);
  },
});
