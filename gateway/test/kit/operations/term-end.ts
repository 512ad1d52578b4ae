import { newCondonation, newObjection, newPublication } from '../term-end';
import { haazir, w, any, own, STAFF, WORKING } from './callers';
import { of, input, PDF } from './inputs';

/** Earlier rows may have let the other student into a class. */
const withoutOther = () => haazir.sql('delete from enrollment where student_id = ?', [w.otherStudent.id]);
async function publication() {
  const id = await withoutOther().then(() => newPublication(w));
  await haazir.sql('update term set locked_through = null where id = ?', [w.taught.termId]);
  return { id };
}
const condonation = (state, given) => async () => ({
  id: await newCondonation(haazir, w, state),
  input: given,
});
const listInput = () => ({ termId: w.taught.termId, through: '2030-01-01' });
async function leaver() {
  const { id } = await w.newConfirmed();
  await w.admin.act('usersDeactivate', { filter: { ids: [id] } });
  await w.admin.act('retentionSet', { months: 0 });
  return { ids: [id] };
}
const OWNERS = { ...own('student'), ...own('admin') };

export const TERM_END_ROWS = [
  ...[
    'eligibility.csv',
    'eligibility.xlsx',
    'monthly.csv',
    'monthly.xlsx',
    'sections.xlsx',
    'export.zip',
  ].map((file) => [`GET /admin/${file}`, null, any('admin')]),
  ['GET /student/export.zip', null, any('student')],
  ...['csv', 'xlsx'].map((form) => [`GET /admin/publications/{id}.${form}`, null, own('admin'), publication]),
  ...['publications { totalCount }', 'condonations { totalCount }'].map((field) => [
    null,
    field,
    { ...any('student'), ...any('admin') },
  ]),
  [null, 'publication(id: $id) { id }', OWNERS, publication],
  [null, 'listCheck(input: $input) { text }', own('admin'), input(listInput)],
  [null, 'listPublish(input: $input)', own('admin'), input(listInput)],
  [null, 'myEligibility { eligibility }', own('student')],
  [null, 'objections { totalCount }', WORKING],
  [
    null,
    'objectionCreate(publicationId: $id, input: $input)',
    own('student'),
    async () => ({ ...(await publication()), input: { subjectCode: 'Overall', details: 'Wrong' } }),
  ],
  [
    null,
    'objectionDecide(id: $id, approve: $approve)',
    STAFF,
    async () => ({ id: await newObjection(w), approve: true }),
  ],
  // The student is short of nothing.
  [
    null,
    'condonationApply(termId: $id, input: $input)',
    { student: 'CONFLICT', otherStudent: 'not found' },
    () => ({ id: w.taught.termId, input: { ground: 'medical', details: 'Ill' } }),
  ],
  ['POST /student/condonations/{id}/certificates', null, own('student'), condonation('applied', PDF)],
  [null, 'condonationLines(id: $id) { code }', OWNERS, condonation('applied')],
  [
    null,
    'condonationRecommend(id: $id, input: $input)',
    own('admin'),
    condonation('applied', { recommends: true, note: 'Genuine' }),
  ],
  [
    null,
    'condonationDecide(id: $id, input: $input)',
    own('admin'),
    condonation('reviewed', { grants: false, orderNumber: 'EX/1' }),
  ],
  [
    null,
    'ownRequirementSet(studentId: $id, termId: $termId, input: $input)',
    own('admin'),
    async () => ({
      id: (await w.newConfirmed()).id,
      termId: w.taught.termId,
      input: { percentage: 60, ground: 'By order' },
    }),
  ],
  [
    null,
    'classSetPractical(id: $id, practical: $practical)',
    own('admin'),
    of('newClass', () => ({ practical: true })),
  ],
  [null, 'erasableLeavers { totalCount }', any('admin')],
  [null, 'retentionSet(months: $months)', any('admin'), () => ({ months: 12 })],
  [null, 'leaversErase(ids: $ids)', { admin: 'ok', otherAdmin: 'CONFLICT' }, leaver],
];
