import { id, optional, text, type TimetableMatch } from '@haazir/schema';
import { z } from 'zod';
import type { Class } from '../../../db/entities/class';
import { execute, sql } from '../../../db/sql';
import type { Values } from '../../../sheets/layout/layout';
import { quoted } from '../../../sheets/phrases';
import { can } from '../../access/capabilities';
import { findTerm } from '../../college/terms';
import type { ActorContext } from '../../core/context';
import { notFound } from '../../core/domain-error';
import { command } from '../../core/use-case';
import { holdTerms } from '../../ledger/lock';
import { classFinder } from './find-classes';
import type { TimetableField } from './timetable-layout';

const LONGEST_TEXT = 400;
const MOST_ASKED = 500;

/** All that a row says of who is taught what. */
function textOf({
  subject,
  tags,
  department,
  batch,
  section,
  group,
  teacher,
}: Values<TimetableField>): string {
  return [subject, tags, department, batch, section, group, teacher]
    .filter(Boolean)
    .join(' · ')
    .replace(/\0|\p{Surrogate}/gu, '')
    .slice(0, LONGEST_TEXT)
    .trim();
}

/** Each distinct text is matched once: by what an admin has said of it, or else by itself. The rest are asked about. */
export async function loadMatcher({ em }: ActorContext, termId: string, classes: Class[]) {
  const stored = await execute<{ text: string; ids: (string | null)[] }>(
    em,
    sql`select text, json_agg(class_id) as ids from timetable_match where term_id = ${termId} group by 1`,
  );
  const [answers, find] = [new Map(stored.map((row) => [row.text, row.ids])), classFinder(classes)];
  const [known, matches] = [new Map<string, Class[] | string>(), [] as TimetableMatch[]];

  function match(said: Values<TimetableField>, key: string): Class[] | string {
    const [found, answer] = [find(said), answers.get(key)];
    const chosen = classes.filter((taught) => answer?.includes(taught.id));
    const isAnswered = chosen.length > 0 || answer?.includes(null);
    if (!isAnswered && found.isSure) return found.classes;
    if (matches.length < MOST_ASKED)
      matches.push({
        text: key,
        classIds: isAnswered ? chosen.map((taught) => taught.id) : null,
        likelyIds: found.classes.slice(0, 30).map((taught) => taught.id),
      });
    if (isAnswered) return chosen.length > 0 ? chosen : `${quoted(key)} was said to be no class.`;
    return `${quoted(key)} ${found.classes.length > 0 ? 'does not fit exactly one class' : 'is no class'} of this term. Say which class it is, or mend the sheet.`;
  }
  return {
    matches,
    classesFor: (said: Values<TimetableField>): Class[] | string => {
      const key = textOf(said);
      const found = known.get(key) ?? match(said, key);
      known.set(key, found);
      return found;
    },
  };
}

export const setMatch = command({
  needs: can.manageTimetable,
  input: z.object({
    termId: id(),
    text: text('The text', { max: LONGEST_TEXT }),
    classIds: optional(z.array(id()).max(30, 'Give at most 30 classes')),
  }),
  async run(context, { termId, text: key, classIds }) {
    const { em } = context;
    await holdTerms(context, [(await findTerm(context, termId, 'termId')).id]);
    await execute(em, sql`delete from timetable_match where term_id = ${termId} and text = ${key}`);
    if (!classIds) return {};
    const stored = await execute<object>(
      em,
      sql`insert into timetable_match select ${termId}::uuid, ${key}::text, id from class where term_id = ${termId} and id = any(${classIds})
        union all select ${termId}::uuid, ${key}, null where ${classIds.length === 0} returning text`,
    );
    if (stored.length < new Set(classIds).size) throw notFound('Class', 'classIds');
    return {};
  },
});
