import { flag, overridableInput } from '@haazir/schema';
import { can } from '../access/capabilities';
import { lockClassForUpdate } from '../access/classes';
import { topics } from '../core/topics';
import { command } from '../core/use-case';
import { changeFigures, wholeClasses } from '../ledger/gate';

/** It matters only in a term that judges theory and practical apart. */
export const setPractical = command({
  needs: can.allotClasses,
  input: overridableInput.extend({ practical: flag('Practical') }),
  async run(context, { id, practical, reason }) {
    const taught = await lockClassForUpdate(context, id);
    if (taught.practical === practical) return taught;
    const newValue = practical ? 'Practical' : 'Theory';
    const reaches = taught.term?.practicalsApart ? wholeClasses([taught]) : [];
    return changeFigures(
      context,
      {
        what: newValue,
        reaches,
        action: 'class.updated',
        class: taught,
        newValue,
        reason,
        topics: [topics.class(id)],
      },
      () => Object.assign(taught, { practical }),
    );
  },
});
