import { createClient } from 'graphql-ws';
import assert from 'node:assert/strict';
import { setTimeout } from 'node:timers/promises';
import WebSocket from 'ws';
import { query } from '../harness/database';
import { type College, HALL } from './college';
import { call, graphql, json, openConnection, type Post, sendAll, type Timed } from './http';

const CONNECTIONS = 50;

export interface Site extends College {
  url: string;
  /** Its database cannot be reached from outside, so its rows are counted through the API. */
  embedded?: true;
}

export interface Session {
  id: string;
  qrLink: string;
  passCode: string;
}

export const WAYS = {
  baseline: ({ id }: Session) => ({ path: '/', body: { sessionId: id } }),
  rest: ({ qrLink }: Session) => ({ path: '/attendance/mark', body: { qrToken: qrLink } }),
  code: ({ passCode }: Session) => ({ path: '/attendance/mark-code', body: { passCode } }),
  graphql: ({ qrLink }: Session) => ({
    path: '/graphql',
    body: {
      query:
        'mutation ($qrToken: String!) { attendanceMarkByQr(qrToken: $qrToken) { checkIn { className markedAt alreadyMarked } userErrors { code message } } }',
      variables: { qrToken: qrLink },
    },
  }),
};

export function socketTo(url: string, token: string) {
  return createClient({
    url: `${url.replace('http', 'ws')}/graphql`,
    webSocketImpl: WebSocket,
    connectionParams: { authorization: `Bearer ${token}` },
    lazy: false,
    retryAttempts: 0,
    onNonLazyError: () => undefined,
  });
}

/** Runs `work` with a session open in each of so many halls. Then checks that each holds what `work` says it marked, and deletes it. */
export async function inSessions<Outcome extends { marked: number }>(
  site: Site,
  halls: number,
  work: (sessions: Session[]) => Promise<Outcome>,
): Promise<Outcome> {
  const span = { startTime: new Date(), endTime: new Date(Date.now() + 600_000) };
  const sessions = await Promise.all(
    site.classIds
      .slice(0, halls)
      .map(
        async (id, hall) =>
          (
            await json<{ session: Session }>(
              call(`${site.url}/prof/classes/${id}/sessions`, `professor${hall}`, span),
            )
          ).session,
      ),
  );
  // At nine o'clock nobody has called for hours, so each token's last use has to be written as well.
  if (!site.embedded)
    await query(
      site.databaseUrl,
      `update access_token set last_used_at = now() - interval '1 day' where user_id in (select student_id from enrollment where class_id = any($1))`,
      [site.classIds.slice(0, halls)],
    );

  const outcome = await work(sessions);
  for (const [hall, { id }] of sessions.entries()) {
    const { session } = await graphql<{ session: object }>(
      site.url,
      `professor${hall}`,
      `{ session(id: "${id}") { markCount presentCount } }`,
    );
    assert.deepEqual(session, { markCount: outcome.marked, presentCount: outcome.marked });
    if (!site.embedded)
      assert.deepEqual(
        await query(
          site.databaseUrl,
          'select count(*)::int as rows, count(distinct student_id)::int as students from mark where session_id = $1',
          [id],
        ),
        [{ rows: outcome.marked, students: outcome.marked }],
      );
    await call(`${site.url}/prof/sessions/${id}`, `professor${hall}`, undefined, 'DELETE');
  }
  return outcome;
}

function checkMarked({ status, text }: Timed): void {
  assert.ok(status < 300 && text.includes('"alreadyMarked":false'), text);
}

/** A projector's view: when it first showed each count. */
function watch(site: Site, hall: number, { id }: Session) {
  const socket = socketTo(site.url, `professor${hall}`);
  const shownAt: number[] = [];
  const full = (async () => {
    for await (const { data } of socket.iterate<{ attendanceMarked: { presentCount: number } }>({
      query: `subscription { attendanceMarked(sessionId: "${id}") { id presentCount markCount } }`,
    })) {
      while (shownAt.length < (data?.attendanceMarked.presentCount ?? 0)) shownAt.push(performance.now());
      if (shownAt.length === HALL) break;
    }
    await socket.dispose();
  })();
  return { shownAt, full };
}

/** Every student of so many halls checks in at once. `target` is the baseline's address, when it takes the turn. */
export function burst(site: Site, halls: number, way: keyof typeof WAYS, target = site.url) {
  return inSessions(site, halls, async (sessions) => {
    const views = way === 'baseline' ? [] : sessions.map((session, hall) => watch(site, hall, session));
    await setTimeout(300);
    const posts = Array.from({ length: HALL }, (_, seat) =>
      sessions.map((session, hall): Post => ({
        ...WAYS[way](session),
        token: `student${hall * HALL + seat}`,
      })),
    ).flat();

    const answers = await sendAll(target, posts, CONNECTIONS);
    answers.forEach(checkMarked);
    await Promise.all(views.map(({ full }) => full));
    const elapsed = Math.max(...answers.map(({ answeredAt }) => answeredAt)) - (answers[0]?.sentAt ?? 0);
    const delays = views.flatMap(({ shownAt }, hall) =>
      shownAt.map((moment, seat) => moment - (answers[seat * halls + hall]?.sentAt ?? 0)),
    );
    return { marked: HALL, elapsed, rate: (1000 * posts.length) / elapsed, delays };
  });
}

/** How long marks take that arrive forty a second in the first hall, for as long as `meanwhile` lasts. None may fail. */
export async function markSteadily(site: Site, meanwhile: () => Promise<unknown>): Promise<number[]> {
  const { waits } = await inSessions(site, 1, async ([session]) => {
    assert.ok(session);
    const idle: Awaited<ReturnType<typeof openConnection>>[] = [];
    async function mark(seat: number, post: Omit<Post, 'token'>): Promise<number> {
      const line = idle.pop() ?? (await openConnection(site.url));
      const answer = await line.send({ ...post, token: `student${seat}` });
      idle.push(line);
      checkMarked(answer);
      return answer.answeredAt - answer.sentAt;
    }
    const marks: Promise<number>[] = [];
    const timer = setInterval(
      () => marks.length < HALL && marks.push(mark(marks.length, WAYS.rest(session))),
      25,
    );
    await meanwhile().finally(() => clearInterval(timer));
    const waited = await Promise.all(marks);
    for (const line of idle) line.close();
    return { marked: waited.length, waits: waited };
  });
  return waits;
}
