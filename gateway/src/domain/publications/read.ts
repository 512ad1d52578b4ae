import {
  type Eligibility,
  id,
  idInput,
  idsInput,
  optional,
  pageInput,
  type PublicationKind,
  searchText,
} from '@haazir/schema';
import { promisify } from 'node:util';
import { gunzip } from 'node:zlib';
import * as z from 'zod';
import { containing, execute, executeOne, type Sql, sql } from '../../db/sql';
import { can } from '../access/capabilities';
import { departmentsOf } from '../access/duties';
import { isOwnOrInCare } from '../access/members';
import { byId } from '../core/by-id';
import { type ActorContext, todayOf } from '../core/context';
import { DomainError, notFound } from '../core/domain-error';
import { sqlDepartmentKey } from '../core/label-keys';
import { pageOfRows } from '../core/paging';
import { query } from '../core/use-case';
import type { SubjectLine } from '../reports/eligibility';

export interface Publication {
  id: string;
  createdAt: Date;
  number: number;
  kind: PublicationKind;
  termId: string;
  termName: string;
  through: string;
  department: string | null;
  objectionsUntil: string | null;
  isOpenToObjections: boolean;
  publishedByName: string;
  /** Its rules, what it left out, and what was still open. */
  notes: string[];
  previousNumber: number | null;
  replacedByNumber: number | null;
  viewerCanDownload: boolean;
}

export interface PublishedLine {
  publicationId: string;
  studentId: string;
  name: string;
  rollNumber: string | null;
  department: string | null;
  batch: number | null;
  section: string | null;
  eligibility: Eligibility;
  /** None for a student who was in the list before, and is not in this one. */
  subjects: SubjectLine[];
  differences: string | null;
  remarks: string | null;
}

export const LINE_COLUMNS = sql`publication_id as "publicationId", student_id as "studentId", name, roll_number as "rollNumber",
  department, batch, section, eligibility, subjects::json, differences, remarks`;

/** Lines outlive a student's account, so the office's are not looked up by it. */
const isLineInScope = (context: ActorContext) =>
  context.scope === 'college' ? sql`true` : isOwnOrInCare(context);

/** The publications `p` of the actor's college that meet the condition, and have a line that the actor may see. Latest first. */
export function publicationsWhere(context: ActorContext, which: Sql): Sql {
  const isWhole = context.scope === 'college';
  return sql`select id, created_at as "createdAt", number, kind, term_id as "termId", term_name as "termName", through::text, department,
      objections_until::text as "objectionsUntil", coalesce(objections_until >= ${todayOf(context)}, false) and replaced_by is null as "isOpenToObjections",
      published_by_name as "publishedByName", ${context.scope === 'own' ? sql`json_build_array(notes::json -> 0)` : sql`notes::json`} as notes,
      previous_number as "previousNumber", replaced_by as "replacedByNumber",
      ${isWhole} or coalesce(${sqlDepartmentKey(sql`department`)} = any(${departmentsOf(context)}::text[]), false) as "viewerCanDownload"
    from publication p, lateral (select min(number) as replaced_by from publication later
      where later.term_id = p.term_id and later.previous_number = p.number 
        and (later.through = p.through or (later.kind = 'final' and p.kind = 'final'))) next
    where college_id = ${context.actor.collegeId} and ${which}
      and (${isWhole} or exists (select from publication_line where publication_id = p.id and ${isLineInScope(context)}))
    order by number desc`;
}

export async function findPublication(context: ActorContext, publicationId: string): Promise<Publication> {
  const [found] = await execute<Publication>(
    context.em,
    publicationsWhere(context, sql`id = ${publicationId}`),
  );
  if (!found) throw notFound('List');
  return found;
}

export const listPublications = query({
  needs: can.viewEligibility,
  input: pageInput.extend({ termId: optional(id()) }),
  run: (context, { termId, ...page }) =>
    pageOfRows<Publication>(
      context.em,
      publicationsWhere(context, termId ? sql`term_id = ${termId}` : sql`true`),
      page,
    ),
});

export const readPublication = query({
  needs: can.viewEligibility,
  input: idInput,
  run: (context, input) => findPublication(context, input.id),
});

const ofCollege = (context: ActorContext) =>
  sql`publication_id in (select id from publication where college_id = ${context.actor.collegeId})`;

export const LINE_FILTERS = {
  short: sql`eligibility = 'short'`,
  condoned: sql`eligibility = 'condoned'`,
  changed: sql`differences is not null`,
};

export const listPublishedLines = query({
  needs: can.viewEligibility,
  input: pageInput.extend({
    id: id(),
    search: searchText('Search'),
    only: optional(z.enum(['short', 'condoned', 'changed'])),
  }),
  run(context, { id: publicationId, search, only, ...page }) {
    const like = containing(search ?? '');
    return pageOfRows<PublishedLine>(
      context.em,
      sql`select ${LINE_COLUMNS} from publication_line where publication_id = ${publicationId} and ${ofCollege(context)} and ${isLineInScope(context)}
            and ${only ? LINE_FILTERS[only] : sql`subjects <> '[]'`} and (name ilike ${like} or roll_number ilike ${like}) order by position`,
      page,
    );
  },
});

/** By publication. */
export const readOwnLines = query({
  needs: can.attend,
  input: idsInput,
  run: async (context, { ids }) =>
    byId(
      await execute<PublishedLine & { id: string }>(
        context.em,
        sql`select publication_id as id, ${LINE_COLUMNS} from publication_line where publication_id = any(${ids}) and student_id = ${context.actor.id}`,
      ),
    ),
});

export const countPublishedLines = query({
  needs: can.viewEligibility,
  input: idsInput,
  run: async (context, { ids }) =>
    byId(
      await execute<{ id: string }>(
        context.em,
        sql`select p.id, own.*, (select count(*)::int from objection where publication_id = p.id and state = 'pending' and ${isLineInScope(context)}) as "openObjections"
            from publication p, lateral (
              select count(*) filter (where subjects <> '[]')::int as students, count(*) filter (where ${LINE_FILTERS.short})::int as short,
                count(*) filter (where ${LINE_FILTERS.condoned})::int as condoned, count(differences)::int as changed
              from publication_line where publication_id = p.id and ${isLineInScope(context)}) own
            where p.id = any(${ids}) and college_id = ${context.actor.collegeId}`,
      ),
    ),
});

/** The very bytes that were made when it was published. */
export const readPublishedFile = query({
  needs: can.viewStudents,
  heavy: true,
  input: idInput.extend({ extension: z.enum(['csv', 'xlsx']) }),
  async run(context, { id: publicationId, extension }) {
    const { number, through, viewerCanDownload } = await findPublication(context, publicationId);
    if (!viewerCanDownload)
      throw new DomainError('FORBIDDEN', "This list's files hold students who are not in your care.");
    const { gzipped } = await executeOne<{ gzipped: Buffer }>(
      context.em,
      sql`select gzipped from publication_file where publication_id = ${publicationId} and extension = ${extension}`,
    );
    return {
      fileName: `list-${number}-through-${through}.${extension}`,
      content: await promisify(gunzip)(gzipped),
    };
  },
});
