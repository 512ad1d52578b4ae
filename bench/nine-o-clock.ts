import assert from 'node:assert/strict';
import { setTimeout } from 'node:timers/promises';

import type { Server } from '../harness/programs';
import { HALL } from './college';
import { burst, inSessions, markSteadily, type Session, type Site } from './halls';
import { call, json } from './http';
import type { Journey, Journeys, Traveller } from './journeys';
import { peakDuring } from './memory';
import { arrive, replay, Timings } from './replay';
import { ms, percentile, type Result, takeTurns, timed, times } from './statistics';

const HALLS = 10;
const MARKS = /Mark/;
const DASHBOARDS = /StudentDashboard/;

/** The students come from each hall in turn. */
function travellerOf(index: number, sessions: Session[]): Traveller {
  const hall = index % sessions.length;
  const session = sessions[hall];
  assert.ok(session);
  return { name: `student${hall * HALL + Math.floor(index / sessions.length)}`, session };
}

/** `gateway` should be newly started. Of every twenty, six open the app and type the code, one logs in, and the rest scan. */
export async function nineOClock(
  site: Site,
  gateway: Server,
  journeys: Journeys,
  perSecond = 50,
): Promise<Result[]> {
  const [timings, count] = [new Timings(), Math.min(60 * perSecond, site.students)];
  const memory = await peakDuring(gateway, () =>
    inSessions(site, HALLS, async (sessions) => {
      const rosters = await Promise.all(
        sessions.map((session, hall) =>
          replay(site.url, journeys.roster, { name: `professor${hall}`, session }),
        ),
      );
      const pages = await arrive(count, perSecond, (index) => {
        const lot = (7 * index + Math.floor(index / HALLS)) % 20;
        return replay(
          site.url,
          lot < 6 ? journeys.typeCode : lot === 6 ? journeys.logIn : journeys.scan,
          travellerOf(index, sessions),
          timings,
        );
      });
      await Promise.all([...pages, ...rosters].map((close) => close()));
      return { marked: count / HALLS };
    }),
  );
  const [marks, dashboards] = [percentile(timings.of(MARKS), 0.95), percentile(timings.of(DASHBOARDS), 0.95)];
  return [
    {
      work: `${count.toLocaleString('en-US')} arrive in ${Math.round(count / perSecond)} s, with 10 rosters open`,
      goal: 'all marked; p95 of marks 300 ms, of dashboards 1 s; 400 MB',
      measured: `all marked; ${ms(marks)}, ${ms(dashboards)}; ${Math.round(memory)} MB`,
      met: marks < 300 && dashboards < 1000 && memory < 400,
    },
  ];
}

/** How many of one journey are made in a second, with twenty under way at all times. */
function rateOf(site: Site, journey: Journey, marks: boolean) {
  const count = 600;
  return async () => {
    const { elapsed } = await inSessions(site, HALLS, async (sessions) => {
      const queue = Array.from({ length: count }).keys();
      const travel = async () => {
        for (const index of queue) await (await replay(site.url, journey, travellerOf(index, sessions)))();
      };
      return {
        marked: marks ? count / HALLS : 0,
        elapsed: await timed(() => Promise.all(Array.from({ length: 20 }, travel))),
      };
    });
    return (1000 * count) / elapsed;
  };
}

export async function journeyRates(site: Site, bare: Server, journeys: Journeys): Promise<Result[]> {
  const { baseline, dashboard, typeCode } = await takeTurns(3, {
    baseline: async () => (await burst(site, HALLS, 'baseline', bare.url)).rate,
    dashboard: rateOf(site, journeys.dashboard, false),
    typeCode: rateOf(site, journeys.typeCode, true),
  });
  const beside = (rate: number) =>
    `${Math.round(rate)}/s: ${(rate / baseline).toFixed(3)} of ${Math.round(baseline)}/s`;
  return [
    {
      work: "Opening the student's dashboard",
      goal: '0.08 of the baseline',
      measured: beside(dashboard),
      met: dashboard >= 0.08 * baseline,
    },
    {
      work: 'Opening the app and typing the code',
      goal: '100 a second',
      measured: beside(typeCode),
      met: typeCode >= 100,
    },
  ];
}

/** Another hall is marking meanwhile. */
export async function sessionEnds(site: Site, journeys: Journeys): Promise<Result[]> {
  const p95 = async (meanwhile: () => Promise<unknown>) =>
    percentile(await markSteadily(site, meanwhile), 0.95);
  async function ending(): Promise<number> {
    const span = { startTime: new Date(), endTime: new Date(Date.now() + 600_000) };
    const { session } = await json<{ session: Session }>(
      call(`${site.url}/prof/classes/${site.classIds[1]}/sessions`, 'professor1', span),
    );
    await setTimeout(1000);
    const timings = new Timings();
    const pages = await arrive(HALL, 150, (seat) =>
      replay(site.url, journeys.dashboard, { name: `student${HALL + seat}`, session }, timings),
    );
    const measured = await p95(async () => {
      await call(`${site.url}/prof/sessions/${session.id}/end`, 'professor1', {});
      while (timings.of(DASHBOARDS).length < 2 * HALL) await setTimeout(100);
    });
    await Promise.all(pages.map((close) => close()));
    await call(`${site.url}/prof/sessions/${session.id}`, 'professor1', undefined, 'DELETE');
    return measured;
  }
  const { quiet, busy } = await takeTurns(3, { quiet: () => p95(() => setTimeout(3000)), busy: ending }, 0);
  return [
    {
      work: 'Marks while a session ends under 500 open dashboards',
      goal: 'p95 at most 3× the quiet one',
      measured: `${times(busy / quiet)}: ${ms(busy)} against ${ms(quiet)}`,
      met: busy <= 3 * quiet,
    },
  ];
}
