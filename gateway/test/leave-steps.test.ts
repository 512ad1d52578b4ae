import { randomBytes } from 'node:crypto';
import { fractionOf, inMay } from './kit/college';
import { makeDepartments } from './kit/department';
import { shared } from './kit/gateway';
import { setTripwire } from './kit/tripwire';

const haazir = shared();
beforeAll(() => setTripwire(haazir));
beforeEach(() => haazir.clock.set(inMay('20T16')));

async function routed(steps = ['adviser', 'head'], applyWithinDays = undefined) {
  const college = await makeDepartments(haazir);
  await college.setRules({ leaveRoutes: [{ kind: 'medical', steps, applyWithinDays }] });
  return college;
}
const leaveInput = (kind = 'medical') => ({
  kind,
  startTime: inMay('16T00'),
  endTime: inMay('18T00'),
  details: 'Fever',
});
const ask = async (student, kind?) =>
  (await student.act('leaveRequestCreate', { input: leaveInput(kind) }, 'leaveRequest { id }')).leaveRequest;
async function where(student, { id }) {
  const { state, waitsFor } = await student.ask(`{ leaveRequest(id: "${id}") { state waitsFor } }`);
  return waitsFor ?? state;
}
const decide = (caller, { id }, approve = true) => caller.refusalOf('leaveRequestDecide', { id, approve });
const desk = async (caller) =>
  (await caller.ask('{ leaveRequests(atMyDesk: true) { totalCount } }')).totalCount;

describe('leave', () => {
  test('goes from desk to desk, where the student sees it, and counts only after the last', async () => {
    const { admin, adviser, head, asha, taught, lecture } = await routed();
    await lecture('16T09');
    const [leave, other] = [await ask(asha), await ask(asha, 'personal')];
    const desks = () => Promise.all([adviser, head, admin].map(desk));
    expect([await where(asha, leave), await where(asha, other), await desks()]).toEqual([
      'adviser',
      'admin',
      [1, 0, 1],
    ]);
    expect(await decide(head, leave)).toBe('CONFLICT');
    await decide(adviser, leave);
    expect([await where(asha, leave), await desks(), await fractionOf(asha, taught)]).toEqual([
      'head',
      [0, 1, 1],
      '0/1',
    ]);
    expect(await decide(adviser, leave)).toBe('CONFLICT');
    await decide(head, leave);
    expect([await where(asha, leave), await fractionOf(asha, taught)]).toEqual(['approved', '0/0']);
    expect(await decide(head, leave, false)).toBe('CONFLICT');
  });

  test('passes upwards from an empty seat, from someone who has decided a step, and from a locked day', async () => {
    const { admin, adviser, head, holder, asha, bala, chitra, dev, setRules } = await routed();
    const [noAdviser, nobody] = [await ask(chitra), await ask(dev)];
    expect([await where(chitra, noAdviser), await where(dev, nobody)]).toEqual(['head', 'admin']);

    const both = await ask(asha);
    await admin.act('dutyRevoke', { id: adviser.dutyId });
    await holder({ kind: 'adviser', studentIds: [asha.id] }, head);
    await decide(head, both);
    expect([await where(asha, both), await decide(head, both)]).toEqual(['admin', 'CONFLICT']);

    await setRules({ leaveRoutes: [{ kind: 'medical', steps: ['adviser'] }] });
    const lastStep = await ask(bala);
    await decide(head, lastStep);
    expect(await where(bala, lastStep)).toBe('approved');

    await admin.act('attendanceLock', { through: '2030-05-17' });
    await decide(head, noAdviser);
    expect([await where(chitra, noAdviser), await decide(admin, noAdviser)]).toEqual(['admin', 'LOCKED']);
  });

  test("must be asked for by the deadline, which does not bind the office's paper leave", async () => {
    const { asha, bala, holder } = await routed([], 3);
    await ask(asha);
    haazir.clock.set(inMay('21T00'));
    expect((await bala.attempt('leaveRequestCreate', { input: leaveInput() })).userErrors[0].message).toBe(
      'Medical leave must be asked for within 3 days of its last day, which was by 20 May 2030. Ask the office.',
    );
    const clerk = await holder({ kind: 'office' });
    const granted = await clerk.act(
      'leaveGrant',
      { input: { ...leaveInput(), rollNumbers: [bala.rollNumber] } },
      'grantedCount',
    );
    expect(granted.grantedCount).toBe(1);
  });

  test('shows its decider the lectures that it touches, and the figures that approving then gives', async () => {
    const { adviser, asha, taught, lecture, grant } = await routed(['adviser']);
    await lecture('15T09');
    await lecture('16T09', [asha]);
    await lecture('16T11');
    await lecture('17T09');
    await lecture('17T11');
    await grant([asha], 'personal', '17T08', '17T10');
    await grant([asha], 'duty', '17T10', '17T12');
    const leave = await ask(asha);
    const figures = '{ attendedSessions totalSessions }';
    const { impact } = await adviser.ask(
      `{ leaveRequest(id: "${leave.id}") { impact { lectures { outcome } changes { before ${figures} after ${figures} } } } }`,
    );
    expect(impact).toEqual({
      lectures: ['present', 'absent', 'personal', 'duty'].map((outcome) => ({ outcome })),
      changes: [
        {
          before: { attendedSessions: 2, totalSessions: 5 },
          after: { attendedSessions: 2, totalSessions: 3 },
        },
      ],
    });
    await decide(adviser, leave);
    expect(await fractionOf(asha, taught)).toBe('2/3');
  });

  test('can be decided many at once, and one that is refused holds up none', async () => {
    const { adviser, asha, bala, chitra } = await routed(['adviser']);
    const [outside, ...own] = [await ask(chitra), await ask(asha), await ask(bala)];
    const ids = [outside, ...own].map(({ id }) => id);
    expect(
      await adviser.act('leaveRequestsDecide', { ids, approve: false }, 'decidedCount refusals { id }'),
    ).toMatchObject({
      decidedCount: 2,
      refusals: [outside],
    });
    expect(await where(bala, own[1])).toBe('rejected');
  });
});

describe('a certificate', () => {
  const file = (start, size = 100) =>
    Buffer.concat([Buffer.from(start, 'hex'), randomBytes(size)]).subarray(0, size);
  const [PDF, JPEG, PNG] = ['255044462d', 'ffd8ff', '89504e470d0a1a0a'];
  const send = (student, { id }, bytes, name = 'note.pdf') =>
    student.post(`/student/leave/${id}/certificates?name=${encodeURIComponent(name)}`, bytes);

  test('is told by its content, is at most 2 MB, is stored once, and is one of three at most', async () => {
    const { asha } = await routed();
    const leave = await ask(asha);
    expect((await send(asha, leave, Buffer.from('<html><script>'))).body.error).toMatch(
      /^A certificate must be a PDF/,
    );
    expect((await send(asha, leave, Buffer.alloc(0))).status).toBe(400);
    expect((await send(asha, leave, file(PDF, 2 * 1024 ** 2 + 1))).status).toBe(413);
    const largest = file(PDF, 2 * 1024 ** 2);
    const names = [];
    for (const bytes of [largest, largest, file(JPEG), file(PNG)])
      names.push((await send(asha, leave, bytes, 'மருத்துவம்.html')).body.certificate.name);
    expect(names).toEqual(['pdf', 'pdf', 'jpg', 'png'].map((ending) => `மருத்துவம்.${ending}`));
    expect((await send(asha, leave, file(PDF))).status).toBe(409);
  });

  test('cannot be taken off once a step has passed the request on with it', async () => {
    const { adviser, asha } = await routed();
    const leave = await ask(asha);
    const add = async () => ({ id: (await send(asha, leave, file(PDF))).body.certificate.id });
    const seen = await add();
    await decide(adviser, leave);
    haazir.clock.advance(1000);
    expect(await asha.refusalOf('certificateDelete', seen)).toBe('CONFLICT');
    await asha.act('certificateDelete', await add());
  });

  test('opens only for its student and deciders, never as a page, and each opening is audited', async () => {
    const { admin, adviser, head, holder, professor, asha, bala } = await routed();
    const leave = await ask(asha);
    const bytes = file(PNG);
    const path = `/certificates/${(await send(asha, leave, bytes)).body.certificate.id}`;
    const others = [
      bala,
      await holder({ kind: 'office' }),
      await holder({ kind: 'exams' }),
      await holder({ kind: 'head', department: 'Civil' }),
    ];
    for (const caller of others) expect((await caller.get(path)).status).toBe(404);
    expect((await professor.get(path)).status).toBe(403);
    expect(
      (await others[1].ask(`{ leaveRequest(id: "${leave.id}") { certificates { name } } }`)).certificates,
    ).toEqual([]);

    for (const caller of [asha, adviser, head, admin]) {
      haazir.clock.advance(1000);
      const answer = await caller.get(path);
      expect(answer.bytes.equals(bytes)).toBe(true);
      expect(Object.fromEntries(answer.headers)).toMatchObject({
        'content-type': 'image/png',
        'content-disposition': expect.stringMatching(/^attachment/),
        'x-content-type-options': 'nosniff',
        'content-security-policy': expect.stringContaining("default-src 'none'"),
      });
    }
    const { nodes } = await admin.ask('{ auditEntries(first: 4) { nodes { action actorName } } }');
    expect(nodes).toEqual(
      [admin, head, adviser, asha].map(({ name }) => ({ action: 'certificate.opened', actorName: name })),
    );

    await decide(adviser, leave, false);
    expect((await send(asha, leave, file(PDF))).status).toBe(409);
  });
});
