import { flag, idInput, lateAfterInput, placementInput, placementLabel } from '@haazir/schema';
import { can } from '../access/capabilities';
import { lockClassForUpdate } from '../access/classes';
import { loadSpellings } from '../college/departments';
import { audit } from '../core/audit';
import { counted } from '../core/domain-error';
import { chosen, differs, onlyOf } from '../core/only';
import { topics } from '../core/topics';
import { command } from '../core/use-case';
import { rememberLabel } from './former-labels';
import { newJoinCode } from './join-code';

/** Replaces the label. It changes nobody's enrolment. */
export const labelClass = command({
  needs: can.manageClass,
  input: placementInput.extend({ ...idInput.shape, only: onlyOf(placementInput) }),
  async run(context, { id, only, department = null, batch = null, section = null, group = null }) {
    const taught = await lockClassForUpdate(context, id);
    const oldValue = placementLabel(taught);
    const label = chosen({ department, batch, section, group }, only);
    const spellings = taught.college && (await loadSpellings(context, taught.college.id));
    if (differs(taught, label)) rememberLabel(taught);
    Object.assign(taught, spellings?.spellLabel(label) ?? label);
    if (context.actor.confirmed) await spellings?.storeDepartments();
    audit(context, 'class.updated', { class: taught, oldValue, newValue: placementLabel(taught) });
    context.events.publish(topics.class(id));
    return taught;
  },
});

export const renewJoinCode = command({
  needs: can.manageClass,
  input: idInput,
  async run(context, { id }) {
    const taught = await lockClassForUpdate(context, id);
    audit(context, 'class.updated', { class: taught, newValue: 'A new join code' });
    context.events.publish(topics.roster(id));
    return Object.assign(taught, { joinCode: newJoinCode() });
  },
});

/** Closed, neither the join code nor the QR lets anyone new in. Staff can still add students. */
export const setJoiningOpen = command({
  needs: can.manageClass,
  input: idInput.extend({ open: flag('Open') }),
  async run(context, { id, open }) {
    const taught = await lockClassForUpdate(context, id);
    if (open !== taught.joiningOpen)
      audit(context, 'class.updated', { class: taught, newValue: `Joining ${open ? 'open' : 'closed'}` });
    context.events.publish(topics.roster(id));
    return Object.assign(taught, { joiningOpen: open });
  },
});

/** It holds for the sessions that start from now on. With no minutes, nobody is late by the clock. */
export const setLateAfter = command({
  needs: can.manageClass,
  input: idInput.extend(lateAfterInput.shape),
  async run(context, { id, minutes = null }) {
    const taught = await lockClassForUpdate(context, id);
    if (minutes !== taught.lateAfterMinutes)
      audit(context, 'class.updated', {
        class: taught,
        newValue: minutes ? `Late after ${counted(minutes, 'minute')}` : 'Never late by the clock',
      });
    context.events.publish(topics.roster(id));
    return Object.assign(taught, { lateAfterMinutes: minutes });
  },
});
