import { DEFAULT_LETTER, noInput, stationeryInput } from '@haazir/schema';
import { execute, sql } from '../../db/sql';
import { can } from '../access/capabilities';
import { audit } from '../core/audit';
import { collegeOf, type Context } from '../core/context';
import { command, query } from '../core/use-case';

interface Stationery {
  id: string;
  collegeName: string;
  letterhead: string | null;
  crest: string | null;
  letter: string;
}

/** A college that has written no letterhead has its address there. */
export async function stationeryOf(
  { em }: Context,
  collegeId: string | null,
): Promise<Stationery | undefined> {
  const [found] = await execute<Stationery>(
    em,
    sql`select id, name as "collegeName", coalesce(letterhead, nullif(concat_ws(', ', address, city, state, pincode), '')) as letterhead,
          crest, coalesce(letter, ${DEFAULT_LETTER}) as letter
        from college left join stationery on college_id = id where id = ${collegeId}`,
  );
  return found;
}

export const readStationery = query({
  needs: can.useOwnAccount,
  input: noInput,
  run: (context) => stationeryOf(context, context.actor.collegeId),
});

export const setStationery = command({
  needs: can.manageCollege,
  input: stationeryInput,
  async run(context, { letterhead = null, crest = null, letter = null }) {
    await execute(
      context.em,
      sql`insert into stationery values (${collegeOf(context)}, ${letterhead}, ${crest}, ${letter})
          on conflict (college_id) do update set (letterhead, crest, letter) = (excluded.letterhead, excluded.crest, excluded.letter)`,
    );
    audit(context, 'college.updated', { newValue: 'Letterhead, crest and letter' });
    return stationeryOf(context, collegeOf(context));
  },
});

/** For the login page of a server that has one college. */
export const readSoleCollege = query({
  needs: 'anyone',
  input: noInput,
  async run(context) {
    const [only, another] = await execute<{ id: string }>(context.em, sql`select id from college limit 2`);
    return only && !another ? stationeryOf(context, only.id) : undefined;
  },
});
