import { start } from './kit/gateway';
import { importPeople } from './kit/sheets';

const CREST = 'data:image/png;base64,iVBORw0KGgo=';

test('the checklist follows the records, and keeps what was skipped', async () => {
  const haazir = await start();
  const admin = await haazir.register('college_admin', { collegeName: 'New College' });
  const other = await haazir.register('college_admin', { collegeName: 'Other College' });
  const those = async (key, caller = admin) =>
    (await caller.ask('{ setUpSteps { step done skipped } }'))
      .filter((each) => each[key])
      .map(({ step }) => step);
  expect(await those('done')).toEqual([]);

  await importPeople(admin, [
    ['Name', 'Email', 'Role'],
    ['Sample Student', 'sample.s@example.edu', 'student'],
    ['Sample Professor', 'sample.p@example.edu', 'professor'],
  ]);
  expect(await those('done')).toEqual(['people']);
  await admin.act('termCreate', { input: { name: 'Odd', firstDay: '2030-05-01', lastDay: '2030-10-31' } });
  await admin.act('activationLinksIssue', { filter: {} });
  expect(await those('done')).toEqual(['term', 'people', 'invitations']);

  for (const step of ['duties', 'timetable', 'duties']) await admin.act('setUpStepSkip', { step });
  for (const step of ['people', 'classes'])
    expect(await admin.refusalOf('setUpStepSkip', { step })).toBe('INVALID_INPUT');
  expect(await those('skipped')).toEqual(['timetable', 'duties']);
  expect([await those('done', other), await those('skipped', other)]).toEqual([[], []]);
});

test('anyone may read the name and crest of the only college, and of none once there are two', async () => {
  const haazir = await start();
  const sole = () => haazir.nobody.ask('{ soleCollege { collegeName crest } }');
  expect(await sole()).toBeNull();
  const admin = await haazir.register('college_admin', { collegeName: 'New College' });
  await admin.act('stationerySet', { input: { crest: CREST } });
  expect(await sole()).toEqual({ collegeName: 'New College', crest: CREST });
  await haazir.register('college_admin', { collegeName: 'Other College' });
  expect(await sole()).toBeNull();
});
