import { externalId, idInput } from '@haazir/schema';
import { Class } from '../../db/entities/class';
import { User } from '../../db/entities/user';
import { can } from '../access/capabilities';
import { lockClassForUpdate } from '../access/classes';
import { audit } from '../core/audit';
import { collegeOf } from '../core/context';
import { DomainError } from '../core/domain-error';
import { command } from '../core/use-case';
import { lockConfirmedMember } from '../people/directory';

const input = idInput.extend({ externalId });

const taken = (owner: string) =>
  new DomainError('ALREADY_EXISTS', `This external ID is already that of ${owner}.`, { field: 'externalId' });
const changeOf = (before: string | null, after: string | null) => ({
  oldValue: `External ID: ${before ?? 'none'}`,
  newValue: `External ID: ${after ?? 'none'}`,
});

export const setUsersExternalId = command({
  needs: can.managePeople,
  input,
  async run(context, { id, externalId: given = null }) {
    const person = await lockConfirmedMember(context, id);
    const other =
      given && (await context.em.findOne(User, { college: collegeOf(context), externalId: given }));
    if (other && other !== person) throw taken(other.name);
    if (person.externalId !== given)
      audit(context, 'user.updated', { person, ...changeOf(person.externalId, given) });
    return Object.assign(person, { externalId: given });
  },
});

export const setClassExternalId = command({
  needs: can.allotClasses,
  input,
  async run(context, { id, externalId: given = null }) {
    const taught = await lockClassForUpdate(context, id);
    const other =
      given && (await context.em.findOne(Class, { college: collegeOf(context), externalId: given }));
    if (other && other !== taught) throw taken(`a class of ${other.subjectName}`);
    if (taught.externalId !== given)
      audit(context, 'class.updated', { class: taught, ...changeOf(taught.externalId, given) });
    return Object.assign(taught, { externalId: given });
  },
});
