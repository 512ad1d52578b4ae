import {
  addDays,
  describeRules,
  formatDateTime,
  formatDay,
  OBJECTION_DAYS,
  publicationInput,
  replacesList,
} from '@haazir/schema';
import { randomUUID } from 'node:crypto';
import type { Readable } from 'node:stream';
import { buffer } from 'node:stream/consumers';
import { promisify } from 'node:util';
import { gzip } from 'node:zlib';
import { execute, sql } from '../../db/sql';
import { inParts, mapInTurns } from '../../scheduling/in-turns';
import { streamCsv } from '../../sheets/write/csv';
import type { About } from '../../sheets/write/download';
import { streamWorkbook } from '../../sheets/write/xlsx';
import { can } from '../access/capabilities';
import { lockThrough } from '../college/policy';
import { findTerm } from '../college/terms';
import { audit } from '../core/audit';
import { type ActorContext, collegeOf, todayOf } from '../core/context';
import { DomainError } from '../core/domain-error';
import { commandInSteps, inTransaction, unhurried } from '../core/use-case';
import { notify } from '../outbox/notify';
import { type EligibilityList, listEligibility } from '../reports/eligibility';
import { eligibilitySheet, sectionTabs } from '../reports/eligibility-sheets';
import { doubtsAbout, DOUBTS, isSameDepartment, refuseBadList } from './check';
import { differencesOf } from './differences';
import {
  findPublication,
  LINE_COLUMNS,
  type Publication,
  publicationsWhere,
  type PublishedLine,
} from './read';

const LINES_A_STATEMENT = 250;

type Line = Omit<PublishedLine, 'publicationId'>;

/** Its lines, each with what differs from the list before. Whoever has dropped out comes last. */
async function linesOf(
  { em }: ActorContext,
  list: EligibilityList,
  previous: Publication | undefined,
): Promise<Line[]> {
  const before = new Map<string, Line>();
  for (let from = 0; previous && before.size === from; from += LINES_A_STATEMENT)
    for (const line of await execute<Line>(
      em,
      sql`select ${LINE_COLUMNS} from publication_line where publication_id = ${previous.id} and subjects <> '[]'
            and position >= ${from} and position < ${from + LINES_A_STATEMENT}`,
    ))
      before.set(line.studentId, line);
  const compared = (line: Line) => ({
    ...line,
    differences: previous
      ? differencesOf(before.get(line.studentId)?.subjects ?? [], line.subjects, previous.through === list.to)
      : null,
  });
  const lines = await mapInTurns(list.lines, (make) => {
    const { student, eligibility, subjects, remarks } = make();
    const { id: studentId, name, rollNumber, department = null, batch = null, section = null } = student;
    return compared({
      studentId,
      name,
      rollNumber,
      department,
      batch,
      section,
      eligibility,
      subjects,
      differences: null,
      remarks,
    });
  });
  const listed = new Set(lines.map(({ studentId }) => studentId));
  const dropped = [...before.values()].filter(({ studentId }) => !listed.has(studentId));
  return [
    ...lines,
    ...dropped.map((line) => compared({ ...line, eligibility: 'meets', subjects: [], remarks: null })),
  ];
}

async function filesOf(list: EligibilityList, lines: Line[], about: About) {
  const packed = async (stream: Readable) => promisify(gzip)(await buffer(stream));
  const changes = lines
    .filter(({ differences }) => differences)
    .map(({ rollNumber, name, differences }) => [rollNumber, name, differences]);
  const columns = Object.entries({ 'Roll Number': 16, Name: 28, Differences: 90 }).map(
    ([heading, width]) => ({ heading, width }),
  );
  const tabs = [
    ...(await sectionTabs(list)),
    ...(changes.length > 0 ? [{ name: 'Differences', columns, batches: [changes] }] : []),
  ];
  return {
    csv: await packed(streamCsv(eligibilitySheet(list, ''))),
    xlsx: await packed(streamWorkbook(tabs, about)),
  };
}

async function storeLines({ em }: ActorContext, id: string, lines: Line[]): Promise<void> {
  for (const [index, part] of inParts(lines, LINES_A_STATEMENT).entries())
    await execute(
      em,
      sql`insert into publication_line select ${id}, ${index * LINES_A_STATEMENT} + n - 1, student, name, roll, department, batch, section, eligibility, subjects, differences, remarks
          from rows from (json_to_recordset(${JSON.stringify(part)}) as ("studentId" uuid, name text, "rollNumber" text, department text, batch int,
            section text, eligibility text, subjects json, differences text, remarks text))
          with ordinality given (student, name, roll, department, batch, section, eligibility, subjects, differences, remarks, n)`,
    );
}

/** The days are locked first, and in a step of their own, so that nothing is held while the list is counted. */
export const publishList = commandInSteps({
  needs: can.publishLists,
  heavy: true,
  input: publicationInput,
  async run(given, asked) {
    const outer = { ...given, hasGone: undefined };
    const { termId, through, department, kind = 'monthly' } = asked;
    const objectionsUntil =
      asked.objectionsUntil ?? (kind === 'monthly' ? addDays(todayOf(outer), OBJECTION_DAYS) : null);
    await refuseBadList(outer, await findTerm(outer, termId, 'termId'), asked);
    await inTransaction(outer, (context) => lockThrough(context, termId, through));

    const term = await findTerm(outer, termId, 'termId');
    const list = await listEligibility(outer, { termId, to: through, department });
    const doubts = await doubtsAbout(outer, term, asked);
    const all = await execute<Publication>(outer.em, publicationsWhere(outer, sql`true`));
    const previous = all.find(
      (each) => each.termId === termId && isSameDepartment(each.department, department),
    );
    const [number, now] = [(all[0]?.number ?? 0) + 1, outer.clock.now()];
    const open = doubts.map(({ text }) => text);
    if (kind === 'final' && !doubts.some((doubt) => doubt.kind === 'objections'))
      open.push(DOUBTS.objections(0));
    const notes = [
      describeRules(term),
      ...(previous && replacesList({ through, kind }, previous)
        ? [`It replaces list No. ${previous.number}.`]
        : []),
      ...list.notes,
      ...(open.length > 0 ? [`When it was published: ${open.join('; ')}.`] : []),
    ];
    const lines = await linesOf(outer, list, previous);
    const title = `${kind === 'final' ? 'Final' : 'Monthly'} list No. ${number}`;
    const covers = `${term.name}${department ? `, ${department}` : ''}, through ${formatDay(through)}`;
    const files = await filesOf(list, lines, [
      ['College', list.collegeName],
      [title, covers],
      ['Published', `${formatDateTime(now, term.timeZone)}, by ${outer.actor.name}`],
      ...(previous ? ([['Compared with', `List No. ${previous.number}`]] satisfies About) : []),
      ...notes.map((note): About[number] => ['Note', note]),
      ...list.subjects.map(({ code, name }): About[number] => [code, name]),
    ]);

    const id = randomUUID();
    async function store(context: ActorContext) {
      const { em, actor } = context;
      const made = await execute<object>(
        em,
        sql`insert into publication values (${id}, ${now}, ${collegeOf(context)}, ${termId}, ${number}, ${kind}, ${through}, ${department ?? null},
              ${objectionsUntil}, ${actor.name}, ${term.name}, ${JSON.stringify(notes)}, ${previous?.number ?? null}) on conflict do nothing returning id`,
      );
      if (made.length === 0)
        throw new DomainError(
          'CONFLICT',
          `List No. ${number} was published at the same moment. Look at it before you publish another.`,
        );
      await storeLines(context, id, lines);
      for (const [extension, gzipped] of Object.entries(files))
        await execute(em, sql`insert into publication_file values (${id}, ${extension}, ${gzipped})`);
      audit(context, 'list.published', { newValue: `${title}: ${covers}` });
      // A correction is news only to those whom it changes, unless it is the final list.
      const told = lines.filter(
        ({ subjects, differences }) =>
          subjects.length > 0 && (differences ?? (previous?.through !== through || previous.kind !== kind)),
      );
      const text = `${covers}.${objectionsUntil ? ` Check your lines. You can object until ${formatDay(objectionsUntil)}.` : ''}`;
      const notice = {
        about: id,
        title: `${title} is published`,
        text,
        path: `/student/exams?term=${termId}`,
      };
      await notify(
        context,
        'listPublished',
        told.map(({ studentId }) => ({ userId: studentId, ...notice })),
      );
    }
    await inTransaction(outer, unhurried(store));
    return findPublication(outer, id);
  },
});
