import { addDays } from '@haazir/schema';
import { College } from '../db/entities/college';
import { Term } from '../db/entities/term';
import { execute, sql } from '../db/sql';
import { onBehalfOf } from '../domain/access/stand-in';
import type { Context } from '../domain/core/context';
import { publishList } from '../domain/publications/publish';
import { listEligibility } from '../domain/reports/eligibility';
import { SAMPLE_PDF } from './duties';

// Sample data.

/** The closed term gets a monthly list, a condonation and a final list. In the open one, an application waits for the head. */
export async function addTermEnd(outer: Context): Promise<void> {
  const college = await outer.em.findOneOrFail(College, { id: { $ne: null } });
  const office = onBehalfOf(outer, college);
  office.actor = { ...office.actor, name: 'Sample exam cell', readOnly: false };
  for (const { id: termId, lastDay, closedAt } of await outer.em.findAll(Term)) {
    const context = { ...office, clock: { now: () => closedAt ?? outer.clock.now() } };
    const rows = (await listEligibility(context, { termId })).lines.map((make) => make());
    const { student, subjects = [] } =
      rows.find(
        (row) => row.eligibility === 'short' && !row.subjects.some(({ standing }) => standing === 'below'),
      ) ?? {};
    const codes = JSON.stringify(
      subjects.filter(({ standing }) => standing === 'condonable').map(({ code }) => code),
    );
    const through = closedAt && lastDay && addDays(lastDay, -1);
    if (through) await publishList(context, { termId, through });
    if (student)
      await execute(
        context.em,
        sql`with made as (
              insert into condonation values (gen_random_uuid(), ${context.clock.now()}, ${termId}, ${student.id}, 'medical', 'Two weeks of typhoid.',
                ${closedAt ? sql`'granted', ${codes}, true, 'Sample head', null, 'SAMPLE/12', 'R-0412', ${closedAt}, 'Sample exam cell'` : sql`'applied', ${codes}`})
              returning id, created_at)
            insert into certificate select gen_random_uuid(), created_at, null, 'sample-certificate.pdf', 'application/pdf', ${Buffer.from(SAMPLE_PDF)}, id from made`,
      );
    if (through) await publishList(context, { termId, through, kind: 'final' });
  }
}
