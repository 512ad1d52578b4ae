import { id, memberInput, personInput, placementKey, placementOf } from '@haazir/schema';
import { College } from '../../db/entities/college';
import type { User } from '../../db/entities/user';
import { can } from '../access/capabilities';
import { holds } from '../access/classes';
import { loadSpellings } from '../college/departments';
import { audit } from '../core/audit';
import { collegeOf, todayOf } from '../core/context';
import { DomainError } from '../core/domain-error';
import { chosen, differs, onlyOf } from '../core/only';
import { command, commandInSteps, inTransaction } from '../core/use-case';
import { refuseShortPassword } from '../identity/college-demands';
import { voidLinks } from '../identity/links';
import { insertUser, saveUser } from '../identity/new-user';
import { hashPassword } from '../identity/passwords';
import { lockConfirmedMember } from './directory';
import { changePlacements } from './placements';
import { rollFields } from './roll-number';

export const createMember = commandInSteps({
  needs: can.managePeople,
  input: memberInput,
  async run(outer, { password, rollNumber, teaching = true, ...fields }) {
    if (fields.role !== 'student' && !holds(outer.actor, can.manageStaff))
      throw new DomainError('FORBIDDEN', 'Only a college admin can add a professor or a member of staff.');
    const passwordHash = await hashPassword(password);
    return inTransaction(outer, async (context) => {
      const college = await context.em.findOneOrFail(College, collegeOf(context));
      refuseShortPassword({ college, role: fields.role }, password);
      const { spell, storeDepartments } = await loadSpellings(context, college.id);
      const user = await insertUser(context, {
        ...spell(fields),
        ...rollFields(rollNumber),
        teaching: teaching || fields.role === 'student',
        passwordHash,
        college,
        confirmed: true,
      });
      await storeDepartments();
      audit(context, 'user.created', { person: user, newValue: user.email });
      return user;
    });
  },
});

function describe({ name, email, rollNumber, department, batch, section, group }: User): string {
  return [name, email, rollNumber, department, batch, section, group].filter(Boolean).join(', ');
}

/** Replaces a member's details. One that is left out is cleared. A new placement holds from today, and moves nobody. */
export const updateMember = command({
  needs: can.managePeople,
  input: personInput.extend({ id: id(), only: onlyOf(personInput) }),
  async run(
    context,
    { id: userId, only, department = null, batch = null, section = null, group = null, ...given },
  ) {
    const user = await lockConfirmedMember(context, userId);
    const { spell, storeDepartments } = await loadSpellings(context, collegeOf(context));
    const { rollNumber, ...changes } = {
      rollNumber: user.rollNumber,
      ...spell(
        chosen({ ...given, rollNumber: given.rollNumber ?? null, department, batch, section, group }, only),
      ),
    };
    if (changes.email && changes.email !== user.email) {
      // Whoever holds the address can reset the password.
      if (context.actor.tokenKind === 'api')
        throw new DomainError('FORBIDDEN', 'An API token cannot change an address. Log in to do this.');
      await voidLinks(context, [userId]);
    }
    const [oldValue, changed] = [describe(user), differs(user, { ...changes, rollNumber })];
    const to = { ...placementOf(user), ...changes };
    if (placementKey(to) !== placementKey(user))
      await changePlacements(context, [{ id: userId, to }], todayOf(context));
    Object.assign(user, changes, rollFields(rollNumber));
    if (changed) audit(context, 'user.updated', { person: user, oldValue, newValue: describe(user) });
    await saveUser(context, user);
    await storeDepartments();
    return user;
  },
});
