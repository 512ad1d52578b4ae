import { collegeInput, noInput, pageInput } from '@haazir/schema';
import { Class } from '../../db/entities/class';
import { College } from '../../db/entities/college';
import { violates } from '../../db/failures';
import { executeOne, sql } from '../../db/sql';
import { can } from '../access/capabilities';
import { audit } from '../core/audit';
import { collegeOf } from '../core/context';
import { DomainError } from '../core/domain-error';
import { chosen, onlyOf } from '../core/only';
import { findPage } from '../core/paging';
import { command, query } from '../core/use-case';
import { isHeld } from '../ledger/places';
import { collegeNaming } from './founding';

/** The choices on the registration form. */
export const listColleges = query({
  needs: 'anyone',
  input: pageInput,
  run: ({ em }, page) => findPage(em, College, { where: {}, orderBy: { nameKey: 'asc' } }, page),
});

export const readOwnCollege = query({
  needs: can.viewCollege,
  input: noInput,
  run: (context) => context.em.findOneOrFail(College, collegeOf(context)),
});

const LABELS = {
  name: 'Name',
  code: 'Code',
  address: 'Address',
  city: 'City',
  state: 'State',
  pincode: 'Pincode',
};

export const updateCollege = command({
  needs: can.manageCollege,
  input: collegeInput.extend({ only: onlyOf(collegeInput) }),
  async run(context, { only, name, code = null, address = null, city = null, state = null, pincode = null }) {
    const { em } = context;
    const college = await em.findOneOrFail(College, collegeOf(context));
    const before = { ...college };
    const oldName = college.name;
    const changes = chosen({ name, code, address, city, state, pincode }, only);
    em.assign(college, { ...changes, ...collegeNaming(changes.name ?? oldName) });
    for (const field of collegeInput.keyof().options.filter((each) => college[each] !== before[each]))
      audit(context, 'college.updated', {
        oldValue: `${LABELS[field]}: ${before[field] ?? 'none'}`,
        newValue: college[field] ?? 'none',
      });
    try {
      await em.flush();
    } catch (error) {
      if (!violates(error, 'college_name_unique')) throw error;
      throw new DomainError('ALREADY_EXISTS', 'Another college here already has this name.', {
        field: 'name',
      });
    }
    await em.nativeUpdate(
      Class,
      { college, collegeLabel: oldName, closedProfessorName: null },
      { collegeLabel: college.name },
    );
    return college;
  },
});

interface CollegeTotals {
  professors: number;
  students: number;
  subjects: number;
  classes: number;
  sessions: number;
}

export const readCollegeTotals = query({
  needs: can.viewCollege,
  input: noInput,
  run(context) {
    const id = collegeOf(context);
    return executeOne<CollegeTotals>(
      context.em,
      sql`select
            (select count(*)::int from user_account where college_id = ${id} and role = 'professor' and teaching) as professors,
            (select count(*)::int from user_account where college_id = ${id} and role = 'student') as students,
            (select count(*)::int from subject where college_id = ${id}) as subjects,
            (select count(*)::int from class where college_id = ${id} and archived_at is null) as classes,
            (select count(*)::int from attendance_session s join class c on c.id = s.class_id
             where c.college_id = ${id} and ${isHeld(context.clock.now())}) as sessions`,
    );
  },
});
