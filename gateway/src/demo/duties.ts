import { addDays, DEFAULT_ZONE, localDay } from '@haazir/schema';
import type { College } from '../db/entities/college';
import { Duty } from '../db/entities/duty';
import { User } from '../db/entities/user';
import { execute, sql } from '../db/sql';
import type { Context } from '../domain/core/context';

// Sample data.

export const SAMPLE_PDF = `%PDF-1.1
1 0 obj<</Type/Catalog/Pages 2 0 R>>endobj 2 0 obj<</Type/Pages/Kids[3 0 R]/Count 1>>endobj
3 0 obj<</Type/Page/Parent 2 0 R/MediaBox[0 0 300 100]/Contents 4 0 R/Resources<</Font<</F<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>>>>>>>endobj
4 0 obj<</Length 50>>stream
BT /F 16 Tf 30 45 Td (A sample certificate) Tj ET
endstream endobj trailer<</Root 1 0 R>>`;

/** A head, an adviser of the first section and a clerk, with leave that goes by the adviser to the head. */
export async function addDuties(
  { em, clock }: Context,
  college: College,
  professors: User[],
  students: User[],
) {
  const [, head, adviser] = professors;
  const [first] = students;
  if (!head || !adviser || !first) return;
  const { department, batch, section, createdAt, passwordHash } = first;
  const clerk = em.create(User, {
    role: 'professor',
    teaching: false,
    name: 'Latha Pillai',
    email: 'office@example.edu',
    confirmed: true,
    college,
    passwordHash,
    createdAt,
  });
  for (const professor of professors) professor.department = department;
  const given = { collegeId: college.id, createdAt };
  em.create(Duty, { ...given, user: head, kind: 'head', department });
  em.create(Duty, { ...given, user: adviser, kind: 'adviser', department, batch, section });
  em.create(Duty, { ...given, user: clerk, kind: 'office' });
  await em.flush();

  const now = clock.now();
  const waiting = sql`from leave_request where state = 'pending'`;
  for (const statement of [
    sql`insert into leave_route values (${college.id}, 'medical', 'adviser,head', null), (${college.id}, 'personal', 'adviser', null)`,
    sql`insert into leave_step (leave_request_id, position, desk)
        select id, 1, 'adviser' ${waiting} union all select id, 2, 'head' ${waiting} and kind = 'medical'`,
    sql`insert into certificate select gen_random_uuid(), created_at, id, 'sample-certificate.pdf', 'application/pdf', ${Buffer.from(SAMPLE_PDF)}
        ${waiting} and kind = 'medical'`,
    sql`insert into follow_up select gen_random_uuid(), ${now}, id, ${adviser.id}, ${adviser.name}, ${addDays(localDay(now, DEFAULT_ZONE), -4)},
          'Rang home. The bus has changed its time, and they will take the earlier one.'
        from user_account where id = any(${students.filter((_, index) => index < 60 && index % 3 === 0).map(({ id }) => id)})`,
  ])
    await execute(em, statement);
}
