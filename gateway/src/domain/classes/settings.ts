import { flag, idInput, placementInput, placementLabel } from '@haazir/schema';
import { audit } from '../core/audit';
import { chosen, onlyOf } from '../core/only';
import { topics } from '../core/topics';
import { command } from '../core/use-case';
import { STAFF, takeUpLedClass } from '../access/classes';
import { newJoinCode } from './join-code';

/** Replaces the label. It changes nobody's enrolment. */
export const labelClass = command({
  roles: STAFF,
  input: placementInput.extend({ ...idInput.shape, only: onlyOf(placementInput) }),
  async run(context, { id, only, department = null, batch = null, section = null, group = null }) {
    const taught = await takeUpLedClass(context, id);
    const oldValue = placementLabel(taught);
    Object.assign(taught, chosen({ department, batch, section, group }, only));
    audit(context, 'class.updated', { class: taught, oldValue, newValue: placementLabel(taught) });
    context.events.publish(topics.class(id));
    return taught;
  },
});

export const renewJoinCode = command({
  roles: STAFF,
  input: idInput,
  async run(context, { id }) {
    const taught = await takeUpLedClass(context, id);
    audit(context, 'class.updated', { class: taught, newValue: 'A new join code' });
    context.events.publish(topics.roster(id));
    return Object.assign(taught, { joinCode: newJoinCode() });
  },
});

/** Closed, neither the join code nor the QR lets anyone new in. Staff can still add students. */
export const setJoiningOpen = command({
  roles: STAFF,
  input: idInput.extend({ open: flag('Open') }),
  async run(context, { id, open }) {
    const taught = await takeUpLedClass(context, id);
    if (open !== taught.joiningOpen)
      audit(context, 'class.updated', { class: taught, newValue: `Joining ${open ? 'open' : 'closed'}` });
    context.events.publish(topics.roster(id));
    return Object.assign(taught, { joiningOpen: open });
  },
});
