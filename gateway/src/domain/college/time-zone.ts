import { DEFAULT_ZONE, timeZoneInput } from '@haazir/schema';
import { execute, executeOne, sql } from '../../db/sql';
import { can } from '../access/capabilities';
import { audit } from '../core/audit';
import { DomainError, refuseInvalid } from '../core/domain-error';
import { command } from '../core/use-case';
import { lockCollegeForUpdate } from './for-update';
import { lockTermsForUpdate } from './terms';

/** Sessions are counted, locked and listed by the day that they fall on, so the zone cannot move under them. */
export const setTimeZone = command({
  needs: can.manageCollege,
  input: timeZoneInput,
  async run(context, { timeZone: given }) {
    const { em } = context;
    await lockTermsForUpdate(context);
    const college = await lockCollegeForUpdate(context);
    // The database must know it too. It also gives the usual spelling.
    const [{ name: timeZone } = { name: '' }] = await execute<{ name: string }>(
      em,
      sql`select name from pg_timezone_names where lower(name) = lower(${/^asia\/calcutta$/i.test(given) ? DEFAULT_ZONE : given})`,
    );
    if (!timeZone)
      refuseInvalid([
        {
          field: 'timeZone',
          message: `The database knows no time zone named ${given}. Choose another city in the same zone`,
        },
      ]);
    if (timeZone === college.timeZone) return college;
    const { counts } = await executeOne<{ counts: boolean }>(
      em,
      sql`select exists (select from class c where college_id = ${college.id} and (exists (select from attendance_session where class_id = c.id)
        or exists (select from enrollment where class_id = c.id and brought_until is not null))) as counts`,
    );
    if (counts)
      throw new DomainError(
        'CONFLICT',
        'The time zone is fixed once a college has sessions or figures, since they would move to other days.',
        { field: 'timeZone' },
      );
    audit(context, 'college.updated', { oldValue: `Time zone: ${college.timeZone}`, newValue: timeZone });
    return Object.assign(college, { timeZone });
  },
});
