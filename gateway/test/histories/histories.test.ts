import fc from 'fast-check';
import { buildClientSchema, getIntrospectionQuery } from 'graphql';
import { DAY, MINUTE, shared, unique } from '../kit/gateway';
import { rounds, SEED } from '../kit/thoroughness';
import { setTripwire } from '../kit/tripwire';
import { byId, dayOf } from './facts';
import {
  checkFigures,
  checkLectures,
  checkOutsidersSeeNothing,
  listedWhenLocked,
  lockedFigures,
  pastLectures,
  readClosedTerm,
} from './invariants';
import { IRRELEVANT, NothingToPick, stepsFor } from './steps';
import { makeWorld } from './world';

const haazir = shared();
let mutations;
beforeAll(async () => {
  await setTripwire(haazir);
  mutations = buildClientSchema((await haazir.nobody.graphql(getIntrospectionQuery())).data)
    .getMutationType()
    .getFields();
});

const noRows = new Proxy(
  { users: [{ role: 'college_admin' }] },
  { get: (facts, table) => facts[table] ?? [] },
);
const NAMES = Object.keys(stepsFor({ facts: noRows, roll: () => 0 }));
const takesReason = (name) =>
  name.startsWith('/admin/figures/import') || mutations[name]?.args.some((arg) => arg.name === 'reason');
/** Drawn more often, since it takes several of them in a row to reach their odd cases. */
const OFTEN = [
  ...Array(4).fill('enrollmentMove'),
  'studentChangeSection',
  'usersDeactivate',
  'usersReactivate',
  'sessionRecord',
];
const rowsOf = (facts) => ({ ...facts, now: null });

/** Sends one step, checks all that must hold after it, and says whether it changed anything. */
async function play(world, { name, dice, withReason, byOutsider, minutes }, readsEverything = true) {
  haazir.clock.advance(1000 + minutes * MINUTE);
  // Not always, so that figures come from stored sums and from marks in every mixture.
  if (dice[2] % 2 === 0) await haazir.sumSessions();
  const before = await world.look();
  let thrown = 0;
  const codesOf = (session) => world.codesOf(before, session);
  const steps = stepsFor({
    facts: before,
    roll: () => dice[thrown++ % dice.length],
    serial: unique('').padStart(7, '0'),
    codesOf,
    claimOf: async (session) =>
      (
        await haazir.nobody.attempt(
          'scanClaimCreate',
          { qrToken: (await codesOf(session)).qrLink },
          'scanClaim { secret }',
        )
      ).scanClaim?.secret ?? 'none',
  });
  let user, args;
  try {
    [user, args] = await steps[name]();
  } catch (error) {
    if (error instanceof NothingToPick) return false;
    throw error;
  }
  const reason = withReason && takesReason(name) ? unique('Reason ') : undefined;
  const outsider =
    byOutsider && world.outsiders[{ college_admin: 'admin', professor: 'professor' }[user?.role]];
  const refusal = await world.send(outsider || world.as(user), name, { ...args, ...(reason && { reason }) });
  const after = await world.look();

  if (outsider || (refusal && !name.startsWith('attendanceMark'))) {
    const asked = refusal === 'APPROVAL_NEEDED' && !outsider && { changeRequests: after.changeRequests };
    expect(rowsOf(after)).toEqual({ ...rowsOf(before), ...asked });
    return false;
  }
  const [{ given }] = await haazir.sql('select count(*) > 0 as given from audit_entry where reason = ?', [
    reason ?? '',
  ]);
  for (const term of before.terms.filter((each) => each.locked_through && !each.closed_at && !given)) {
    // An admin may archive or restore a class as a matter of routine: its figures stay, and leave or enter the overall ones.
    const withList = !(/^classes(Archive|Restore)$/.test(name) && user.role === 'college_admin');
    const [was, is] = [before, after].map((facts) => lockedFigures(facts, term, withList));
    const reopened = !((byId(after.terms, term.id) ?? term).locked_through >= term.locked_through);
    expect({ name, figures: is, reopened }).toEqual({ name, figures: was, reopened: false });
    // Someone who had left may come back, but nobody drops out.
    if (name !== 'termUpdate')
      expect({ name, listed: listedWhenLocked(after, term) }).toEqual({
        name,
        listed: expect.arrayContaining(listedWhenLocked(before, term)),
      });
  }

  checkLectures(after);
  if (/^(slot|bells|calendarPattern|\/admin\/timetable)/.test(name))
    expect({ name, past: pastLectures(after, before) }).toEqual({ name, past: pastLectures(before, before) });

  // A term is held against the reference until the step that closes it, and from then on against itself.
  const live = after.terms.filter(
    ({ id, closed_at: closed }) => !closed || !byId(before.terms, id).closed_at,
  );
  for (const term of after.terms) {
    const reads = term.closed_at && (await readClosedTerm(world, after, term));
    if (reads && world.closed.get(term.id))
      expect({ name, reads }).toEqual({ name, reads: world.closed.get(term.id) });
    world.closed.set(term.id, reads);
  }
  if (!readsEverything) return !refusal;
  await checkFigures(world, after, live, null, before);
  if (dice[0] % 3 === 0)
    await checkFigures(world, after, live, dayOf(+after.now - (1 + (dice[1] % 4)) * DAY), before);
  await checkOutsidersSeeNothing(world, after);
  return !refusal;
}

test('every mutation is a step, or is listed as irrelevant', () => {
  expect([...NAMES.filter((name) => !name.startsWith('/')), ...IRRELEVANT].sort()).toEqual(
    Object.keys(mutations).sort(),
  );
});

test('the tripwire refuses a write to figures that goes round the gate', async () => {
  const { session } = await haazir.lecture();
  const { em } = haazir.services.database.orm;
  await expect(
    em.fork().execute('update attendance_session set periods = 2 where id = ?', [session.id]),
  ).rejects.toThrow('This update of attendance_session must go through changeFigures');
});

const move = (name) =>
  fc.record({
    name,
    dice: fc.array(fc.noBias(fc.nat(9999)), { minLength: 8, maxLength: 8 }),
    withReason: fc.boolean(),
    byOutsider: fc.noBias(fc.nat(11)).map((face) => face === 0),
    minutes: fc.noBias(fc.constantFrom(0, 0, 0, 0, 0, 0, 0, 3, 3, 40, 890)),
  });

test('in random histories, all figures equal the reference, locked days change only with a reason, a closed term never, and no college sees another', async () => {
  const command = move(fc.noBias(fc.constantFrom(...NAMES, ...OFTEN))).map((step) => ({
    check: () => true,
    run: async (_model, world) => void (await play(world, step)),
    toString: () => JSON.stringify(step),
  }));
  const holds = fc.asyncProperty(
    fc.commands([command], { maxCommands: rounds(50, 200), size: 'max' }),
    async (commands) => {
      const real = await makeWorld(haazir);
      await fc.asyncModelRun(() => ({ model: {}, real }), commands);
      expect(await haazir.wrongSums()).toEqual([]);
    },
  );
  await fc.assert(holds, { seed: SEED, numRuns: rounds(1, 40), endOnFailure: true });
}, 3_600_000);

/** A step that was always refused would test nothing. So each is tried, with no reason first, until it has been accepted. */
test('every step is accepted in some history', async () => {
  const waiting = new Set(NAMES);
  for (let round = 0; round < 4 && waiting.size > 0; round++) {
    const world = await makeWorld(haazir);
    for (const name of NAMES.filter(
      (each) =>
        waiting.has(each) ||
        /Create$|Start$|^usersDeactivate|^classesArchive|^lectureSetCover|^bellsSave/.test(each),
    )) {
      const tries = fc.sample(move(fc.constant(name)), {
        seed: round * 1000 + NAMES.indexOf(name),
        numRuns: 12,
      });
      for (const [index, step] of tries.entries())
        if (await play(world, { ...step, withReason: index > 3, byOutsider: false, minutes: 0 }, false)) {
          waiting.delete(name);
          break;
        }
    }
  }
  expect([...waiting]).toEqual([]);
  expect(await haazir.wrongSums()).toEqual([]);
}, 600_000);
