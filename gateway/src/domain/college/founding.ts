import { randomUUID } from 'node:crypto';
import { College } from '../../db/entities/college';
import { execute, sql } from '../../db/sql';
import type { Context } from '../core/context';

export function collegeNaming(typed: string): { name: string; nameKey: string } {
  const name = typed.replace(/\s+/g, ' ');
  return { name, nameKey: name.normalize('NFKC').toLowerCase().replace(/\s/g, '') };
}

/** Of two people who name a new college at the same moment, exactly one has founded it. */
export async function findOrFoundCollege({ em, clock }: Context, typedName: string) {
  const { name, nameKey } = collegeNaming(typedName);
  const inserted = await execute<object>(
    em,
    sql`insert into college (id, created_at, name, name_key)
        values (${randomUUID()}, ${clock.now()}, ${name}, ${nameKey})
        on conflict (name_key) do nothing returning id`,
  );
  return { college: await em.findOneOrFail(College, { nameKey }), founded: inserted.length > 0 };
}
