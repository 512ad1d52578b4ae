import { anonymousContext } from '../src/domain/core/context';
import { noteBrowsers } from '../src/domain/ledger/browsers';
import { makeDepartments } from './kit/department';
import { DAY, setMarks, shared } from './kit/gateway';

const haazir = shared();

/** Each day is a session, in which each student given marks from the browser beside them. */
async function term() {
  const college = await makeDepartments(haazir);
  const { professor, taught } = college;
  async function day(...scans) {
    haazir.clock.advance(DAY);
    await noteBrowsers(anonymousContext(haazir.services));
    const session = await haazir.newSession(professor, taught);
    const answers = [];
    for (const [student, device] of scans)
      answers.push(await student.refusalOf('attendanceMarkByQr', { qrToken: session.qrLink, device }));
    const { roll } = await professor.ask(
      `{ session(id: "${session.id}") { roll { nodes { student { name } doubt isHeld mark { status } } } } }`,
    );
    const flags = roll.nodes.flatMap(({ student, doubt, isHeld, mark }) =>
      doubt ? `${student.name} ${doubt} ${isHeld ? 'held' : mark.status}` : [],
    );
    return { session, answers, flags: flags.sort() };
  }
  return { ...college, day };
}

test("nobody is flagged without a history; then a new browser is, or someone else's, and all are still marked", async () => {
  const { day, asha, bala, chitra, dev } = await term();
  for (const hidden of ['p1', 'p2'])
    expect((await day([asha, 'a1'], [bala, 'b1'], [chitra, hidden])).flags).toEqual([]);
  expect(await day([asha, 'a1'], [bala, 'new'], [chitra, 'p3'], [dev, 'first'])).toMatchObject({
    answers: [undefined, undefined, undefined, undefined],
    flags: ['Bala unfamiliar present'],
  });
  expect((await day([asha, undefined], [bala, 'new'], [chitra, 'p4'], [dev, 'a1'])).flags).toEqual([
    'Asha unfamiliar present',
    'Bala unfamiliar present',
    'Chitra unfamiliar present',
    'Dev someoneElses present',
  ]);
  // A new phone has become usual. A friend's does not, however often it is used, and never casts doubt on its owner.
  for (let n = 0; n < 2; n++)
    expect((await day([asha, 'a1'], [bala, 'new'], [dev, 'a1'])).flags).toEqual(['Dev someoneElses present']);
});

test('a repeated pair is shown to the professor, and to an adviser with only their own student named', async () => {
  const { day, asha, bala, chitra, professor, adviser, member } = await term();
  const pairs = (caller, filter = '') => caller.ask(`{ browserPairs${filter} { names sessionCount } }`);
  await day([asha, 'a2'], [chitra, 'a2'], [bala, 'b2']);
  await day([asha, 'a2'], [bala, 'b2']);
  expect(await pairs(professor)).toEqual([]);
  await day([chitra, 'a2']);
  await day();
  expect(await pairs(professor)).toMatchObject([
    { names: [expect.stringMatching(/^Asha/), expect.stringMatching(/^Chitra/)], sessionCount: 2 },
  ]);
  expect(await pairs(adviser)).toMatchObject([{ names: [expect.stringMatching(/^Asha/), null] }]);
  expect(await pairs(adviser, `(studentId: "${chitra.id}")`)).toEqual([]);
  expect(await pairs(await member('professor'))).toEqual([]);
});

test("a college may hold such a mark for the professor's tap, which vouches for the browser", async () => {
  const { day, admin, professor, asha, bala } = await term();
  await admin.act('signInRulesSet', {
    input: { ssoRequired: false, secondFactorRequired: false, holdsDoubtfulMarks: true },
  });
  for (let n = 0; n < 2; n++)
    expect((await day([asha, 'a3'], [bala, 'b3'])).answers).toEqual([undefined, undefined]);
  const { session, ...held } = await day([asha, 'new3'], [asha, 'new3'], [bala, 'hidden3']);
  expect(held).toEqual({
    answers: Array(3).fill('MARK_HELD'),
    flags: ['Asha unfamiliar held', 'Bala unfamiliar held'],
  });
  expect(
    await bala.refusalOf('attendanceMarkByQr', { qrToken: session.qrLink, device: 'b3' }),
  ).toBeUndefined();
  expect((await setMarks(professor, session, [asha], 'present')).session.presentCount).toBe(2);
  expect(await day([asha, 'new3'], [bala, 'hidden3'])).toMatchObject({ answers: [undefined, 'MARK_HELD'] });
});
