import {
  addDays,
  describeDuty,
  DUTY_FIELDS,
  dutyInput,
  type DutyKind,
  type ImportedDuty,
} from '@haazir/schema';
import type { Duty } from '../../db/entities/duty';
import { User } from '../../db/entities/user';
import { daysReader } from '../../sheets/days';
import type { Layout, Values } from '../../sheets/layout/layout';
import { quoted } from '../../sheets/phrases';
import { sheetInput, type Table } from '../../sheets/table';
import { can } from '../access/capabilities';
import { lockCollegeForUpdate } from '../college/for-update';
import { type ActorContext, todayOf } from '../core/context';
import { counted, DomainError } from '../core/domain-error';
import { commandInSteps, inTransaction, rehearse, unhurried } from '../core/use-case';
import { giveDuty, readDutyFacts } from '../people/duties';
import { teacherFinder } from './classes/teachers';
import { PLACEMENT_HEADINGS, ROLL_HEADINGS, rollOf, yearIn } from './common-columns';
import { type Imported, importedFrom, readUploadedTable, refuseIfAllSkipped } from './uploaded-table';

type Field = keyof typeof DUTY_FIELDS;

const MOST_ROWS = 6000;
const NO_DUTY = 'There is no duty. Write Adviser, Head, Office or Exams.';

const LAYOUT: Layout<Field> = {
  headings: {
    person: [
      /^(staff|faculty|professor)?e?mail(id|address)?$/,
      /^(nameof(the)?)?(staff|faculty|professor|person|name)(name)?$/,
    ],
    kind: [/^(duty|duties|responsibility)$/, /^(role|kind|post)$/],
    department: PLACEMENT_HEADINGS.department,
    batch: PLACEMENT_HEADINGS.batch,
    section: [...PLACEMENT_HEADINGS.section, /^class$/],
    rollNumber: ROLL_HEADINGS,
    firstDay: [/^(from|start|first)(date|day)?$/],
    lastDay: [/^(until|till|to|end|last)(date|day)?$/],
  },
  keys: ['person'],
  expected: () =>
    'No column of people was found. Add a header row, such as: Email, Duty, Department, Batch, Section.',
};

const WORDS: [DutyKind, RegExp][] = [
  ['adviser', /^((class|faculty) ?)?(advis[eo]r|mentor|tutor|counsell?or)$|^class ?(teacher|in.?charge)$/i],
  ['head', /^(head( of (the )?(department|dept\.?))?|h\.?o\.?d\.?)$/i],
  ['office', /^(office( (assistant|staff|superintendent|clerk))?|clerk)$/i],
  ['exams', /^(exams?|examinations?)( cell)?$|^(controller of exam(ination)?s|c\.?o\.?e\.?)$/i],
];

/** A mistyped department covers nobody, and an empty one covers every department's section of that name. */
async function coverageOf(context: ActorContext, { id, kind, department, section }: Duty): Promise<string> {
  if (kind === 'office' || kind === 'exams') return 'For the whole college.';
  const count = (await readDutyFacts(context, { ids: [id] })).get(id)?.studentCount ?? 0;
  if (count === 0)
    return 'It covers no students. Check that the department, batch and section are spelt as theirs are.';
  return `Covers ${counted(count, 'student')}${section && !department ? ', in every department' : ''}.`;
}

async function apply(context: ActorContext, table: Table<Field>): Promise<ImportedDuty[]> {
  const college = await lockCollegeForUpdate(context);
  const findPeople = teacherFinder(await context.em.find(User, { college, role: 'professor' }));
  const dayIn = daysReader(
    table.records.flatMap(({ values }) => [values.firstDay ?? [], values.lastDay ?? []].flat()),
    addDays(todayOf(context), 3660),
    (sentence) => void table.reading.warnings.push(sentence),
  );

  async function give({ person, kind: word, rollNumber, batch, firstDay, lastDay, ...place }: Values<Field>) {
    const kind = WORDS.find(([, pattern]) => pattern.test(word ?? ''))?.[0];
    if (!kind) return word ? `${quoted(word)} is not a duty. Write Adviser, Head, Office or Exams.` : NO_DUTY;
    const found = person ? findPeople(person) : 'There is no e-mail address or name.';
    if (typeof found === 'string') return found;
    const [user, another] = found;
    if (!user || another) return 'Give each person a row of their own.';
    if (!user.confirmed) return `${user.name} registered themselves. Confirm the account, then import again.`;
    // A list of staff often has everyone's own department, which says nothing of a duty for the whole college.
    const isPlaced = kind === 'head' || (kind === 'adviser' && !rollNumber);
    const { data, error } = dutyInput.safeParse({
      userId: user.id,
      kind,
      ...(isPlaced && { ...place, batch: batch && (yearIn(batch) ?? batch) }),
      rollNumbers: rollOf(rollNumber)?.split(/\s*[,;]\s*/),
      firstDay: firstDay && dayIn(firstDay),
      lastDay: lastDay && dayIn(lastDay),
    });
    if (error) return `${error.issues[0]?.message}.`;
    return giveDuty(context, user, data).catch((refusal: unknown) => {
      if (refusal instanceof DomainError) return refusal.message;
      throw refusal;
    });
  }

  const rows: ImportedDuty[] = [];
  for (const { line, tab, values, fault } of table.records) {
    const given = fault ?? (await give(values));
    rows.push(
      typeof given === 'string'
        ? {
            line,
            tab,
            person: values.person ?? null,
            duty: values.kind ?? null,
            outcome: 'skipped',
            reason: given,
          }
        : {
            line,
            tab,
            person: given.duty.user.name,
            duty: [describeDuty(given.duty), values.rollNumber].filter(Boolean).join(', '),
            outcome: given.isNew ? 'created' : 'unchanged',
            reason: await coverageOf(context, given.duty),
          },
    );
  }
  return rows;
}

/** It only gives duties, and never ends one. */
export const importDuties = commandInSteps({
  needs: can.manageDuties,
  needsLogin: true,
  heavy: true,
  input: sheetInput,
  async run(context, input): Promise<Imported<ImportedDuty>> {
    const table = await readUploadedTable(context, input, LAYOUT);
    if (table.records.length > MOST_ROWS)
      throw new DomainError('TOO_LARGE', `A sheet of duties can have at most ${MOST_ROWS} rows.`);
    const rows = await (input.dryRun ? rehearse : inTransaction)(
      context,
      unhurried((inner) => apply(inner, table)),
    );
    if (!('kind' in table.reading.columns))
      refuseIfAllSkipped(table, rows, NO_DUTY, 'No column of duties was found. Head it Duty, or choose it.');
    return importedFrom(table, rows, DUTY_FIELDS);
  },
});
