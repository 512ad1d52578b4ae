import { inMay, makeCollege } from './kit/college';
import { makeDepartments } from './kit/department';
import { shared } from './kit/gateway';
import { mailServer } from './kit/mail-server';
import { pass, receiver, RULES_OFF, wordsOf } from './kit/receiver';
import { delimited, upload } from './kit/sheets';

let mail;
const options = { settings: { WEBHOOK_ALLOW_PRIVATE: 'true' } };
beforeAll(async () => void (options.settings.SMTP_URL = (mail = await mailServer()).url));
const haazir = shared(options);
beforeEach(() => haazir.clock.set(inMay('28T09')));

const guardianBasis = 'Consent on the admission form';
const add = (admin, student, input) =>
  admin.act('guardianSave', { studentId: student.id, input }, 'guardian { id }');
const mailTo = (address) => mail.inbox.filter(({ to }) => to === address);
const sentAbout = async (student) =>
  (await student.ask('{ guardianMessages { nodes { kind recipient state text } } }')).nodes;
async function passTo(instant) {
  haazir.clock.set(instant);
  await pass(haazir);
}

test('a statement goes once a month, by mail and to a webhook, until the guardian unsubscribes with one click', async () => {
  const { admin, taught, student, lecture } = await makeCollege(haazir);
  const [asha, bala] = [await student(taught, { name: 'Asha', rollNumber: 'CS1' }), await student(taught)];
  const sms = await receiver();
  await admin.act('webhookCreate', { input: { url: sms.url, events: ['guardian.message'] } });
  await add(admin, asha, { name: 'Meena\r\nBcc: x@example.edu', email: 'meena@example.org' });
  await add(admin, asha, { name: 'Ravi', phone: '+91 98765 43210' });
  for (const day of ['06', '07', '08']) await lecture(`${day}T09`, day === '08' ? [bala] : [asha]);
  const input = { ...RULES_OFF, sendsStatements: true };
  expect((await admin.attempt('messageRulesSet', { input })).userErrors).toMatchObject([
    { field: 'guardianBasis' },
  ]);
  await admin.act('messageRulesSet', { input: { ...input, guardianBasis } });
  await pass(haazir);
  await passTo('2030-06-03T10:00:00+05:30');
  expect(await sentAbout(asha)).toEqual([]);
  expect(await admin.ask('{ sampleStatement }')).toContain('Asha (CS1)');
  await passTo('2030-06-03T11:00:00+05:30');
  await pass(haazir, 60);
  expect((await admin.act('statementsSend', {}, 'sentCount')).sentCount).toBe(0);

  const [letter, ...others] = mailTo('meena@example.org');
  expect(others).toEqual([]);
  const headers = letter.raw.split('\r\n\r\n')[0];
  expect(headers).not.toMatch(/^Bcc/m);
  expect(headers).toContain('List-Unsubscribe-Post: List-Unsubscribe=One-Click');
  expect(wordsOf(letter)).toContain(
    'Data Structures: 2 of 3 in the month; 2 of 3 in the term, 67% (Condonable)',
  );
  expect(wordsOf(letter)).toContain(
    'Asha is short of the requirement in Data Structures and all subjects taken together.',
  );
  expect(wordsOf(letter)).toContain(guardianBasis);
  expect(sms.events().find(({ data }) => data.guardian.name === 'Ravi')).toMatchObject({
    type: 'guardian.message',
    data: {
      guardian: { phone: '+91 98765 43210' },
      student: { rollNumber: 'CS1' },
      variables: { month: '2030-05', overall: { percentage: 67 } },
    },
  });
  expect((await sentAbout(asha)).map(({ state }) => state)).toEqual(['mailed', 'handedOn']);
  expect(await bala.ask(`{ guardians(studentId: "${asha.id}") { name } }`)).toEqual([]);

  const path = /^List-Unsubscribe: <https:\/\/attend\.example\.edu(.*)>/m.exec(headers)[1];
  const stopped = async () =>
    (await asha.ask('{ guardians { unsubscribedAt } }')).filter((each) => each.unsubscribedAt).length;
  expect((await fetch(haazir.url + path, { headers: { accept: 'text/html' } })).status).toBe(200);
  expect(await stopped()).toBe(0);
  const click = await fetch(haazir.url + path, {
    method: 'POST',
    body: new URLSearchParams({ 'List-Unsubscribe': 'One-Click' }),
  });
  expect([click.status, await stopped()]).toEqual([200, 1]);
  expect(haazir.logs.join()).not.toContain(path.split('=')[1]);

  const again = { name: 'Meena', email: 'meena@example.org', phone: '9000000000' };
  const meena = (await asha.ask('{ guardians { id email } }')).find(({ email }) => email);
  await admin.act('guardianDelete', { id: meena.id });
  const { id } = (await add(admin, asha, again)).guardian;
  const sendAgain = async () => (await admin.act('statementsSend', {}, 'sentCount')).sentCount;
  expect([await stopped(), await sendAgain()]).toEqual([1, 0]);
  await admin.act('guardianSave', { id, studentId: asha.id, input: { ...again, hasAskedAgain: true } });
  expect([await stopped(), await sendAgain()]).toEqual([0, 1]);
});

test('word of several days away goes once for a run, and not for a student on leave or back today', async () => {
  const { admin, taught, student, lecture, grant } = await makeCollege(haazir);
  const [away, onLeave, back] = [
    await student(taught, { name: 'Asha' }),
    await student(taught),
    await student(taught),
  ];
  for (const each of [away, onLeave, back])
    await add(admin, each, { name: 'Parent', email: `of.${each.email}` });
  await admin.act('messageRulesSet', { input: { ...RULES_OFF, guardianBasis, absenceDays: 3 } });
  await grant([onLeave], 'medical', '24T00', '29T00');
  for (const day of ['23', '24', '27']) await lecture(`${day}T09`);
  await lecture('28T08', [back]);
  await pass(haazir);
  await passTo(inMay('28T11'));
  await passTo(inMay('29T11'));
  expect([away, onLeave, back].map(({ email }) => mailTo(`of.${email}`).length)).toEqual([1, 0, 0]);
  expect((await sentAbout(away))[0].text).toContain(
    '3 working days running, from 23 May 2030 to 27 May 2030',
  );
});

test('a people sheet gives guardians and external ids, the same twice, and names what it leaves out', async () => {
  const { admin, taught, student } = await makeCollege(haazir);
  const asha = await student(taught, { name: 'Asha Rao', rollNumber: 'G1' });
  const sheet = delimited([
    ['Roll No', 'Name', 'Email', "Father's Name", 'Parent Email', 'Parent Mobile', 'ERP ID'],
    ['G1', 'Asha Rao', asha.email, 'Ravi Rao', 'RAVI@example.org', '98765 43210', 'E-1'],
    ['G2', 'Bala Nair', `new.${asha.email}`, 'Mohan Nair', 'mohan at home', '9876500000', 'E-1'],
    ['G3', 'Chitra S', `third.${asha.email}`, 'Only A Name', 'NA', '', ''],
  ]);
  const send = async (query = '') =>
    (await upload(admin, '/admin/users/import', sheet, query)).body.rows.map(({ outcome, reason }) => [
      outcome,
      reason,
    ]);
  const expected = [
    ['updated', 'New external ID. Guardian: Ravi Rao, ravi@example.org, 98765 43210.'],
    [
      'created',
      "Guardian: Mohan Nair, 9876500000. The guardian's address is not valid, and was left out. The external ID is someone else's, and was left out.",
    ],
    ['created', null],
  ];
  expect(await send('dryRun=true')).toEqual(expected);
  expect(await asha.ask('{ guardians { name } }')).toEqual([]);
  expect(await send()).toEqual(expected);
  expect((await send()).map(([outcome]) => outcome)).toEqual(Array(3).fill('unchanged'));
  expect(await asha.ask('{ guardians { name email } }')).toEqual([
    { name: 'Ravi Rao', email: 'ravi@example.org' },
  ]);
  expect((await admin.ask('{ users(filter: {search: "G1"}) { nodes { externalId } } }')).nodes).toEqual([
    { externalId: 'E-1' },
  ]);
  expect(await asha.ask('{ viewer { externalId } }')).toEqual({ externalId: null });
});

test("a father's name is never joined to a mother's address", async () => {
  const { admin, taught, student } = await makeCollege(haazir);
  const asha = await student(taught, { name: 'Asha Rao' });
  const sheet = delimited([
    ['Name', 'Email', 'Father Name', 'Father Mobile', 'Mother Name', 'Mother Email'],
    ['Asha Rao', asha.email, 'Ravi Rao', '9876543210', 'Sita Rao', 'sita@example.org'],
  ]);
  expect((await upload(admin, '/admin/users/import', sheet)).body.warnings).toContain(
    'One guardian is read from each row, and here it is the mother.',
  );
  expect(await asha.ask('{ guardians { name email phone } }')).toEqual([
    { name: 'Sita Rao', email: 'sita@example.org', phone: null },
  ]);
});

test("letters are in the college's words, for an adviser's own students, and stay on their record", async () => {
  const { admin, adviser, asha, bala, chitra, lecture } = await makeDepartments(haazir);
  await lecture('06T09', [bala]);
  const { guardian } = await add(admin, asha, { name: 'Meena $& {roll}', phone: '9876543210' });
  expect(await admin.refusalOf('stationerySet', { input: { letter: 'Dear {father}' } })).toBe(
    'INVALID_INPUT',
  );
  expect(await admin.refusalOf('stationerySet', { input: { crest: 'data:image/svg+xml;base64,AAAA' } })).toBe(
    'INVALID_INPUT',
  );
  await admin.act('stationerySet', {
    input: { letter: '{guardian}: {student} has {percentage}% of {required}%.' },
  });
  expect(await adviser.ask('{ shortageLetters { totalCount letters { text } } }')).toEqual({
    totalCount: 1,
    letters: [{ text: 'Meena $& {roll}: Asha has 0% of 75%.' }],
  });
  await admin.act('stationerySet', { input: { letter: 'On {date}: {subjects}.' } });
  expect(
    (
      await adviser.ask(
        '{ shortageLetters(filter: { from: "2030-05-05", to: "2030-05-07" }) { letters { text } } }',
      )
    ).letters,
  ).toEqual([
    {
      text: 'On 7 May 2030: Data Structures and all subjects taken together.\n\nThese figures count only the days from 5 May 2030 to 7 May 2030.',
    },
  ]);
  for (const recordedCount of [1, 0])
    expect(await adviser.act('shortageLettersRecord', {}, 'recordedCount')).toMatchObject({ recordedCount });
  await admin.act('guardianDelete', guardian);
  expect(await sentAbout(asha)).toMatchObject([
    {
      kind: 'letter',
      state: 'printed',
      text: expect.stringContaining('Data Structures: 0 of 1, 0% (Below)'),
    },
  ]);
  expect(await sentAbout(chitra)).toEqual([]);
});
