import assert from 'node:assert/strict';
import { setTimeout } from 'node:timers/promises';
import type { Server } from '../harness/programs';
import { HALL, PASSWORD } from './college';
import { burst, markSteadily, type Site, type WAYS } from './halls';
import { call, sendAll } from './http';
import { ms, percentile, type Result, takeTurns, times } from './statistics';

const HALLS = 10;
const perSecond = (rate: number) => `${Math.round(rate)}/s`;

export async function campus(site: Site, baseline: Server): Promise<Result[]> {
  const delays: number[] = [];
  const rateOf = (way: keyof typeof WAYS) => async () => {
    const outcome = await burst(site, HALLS, way, way === 'baseline' ? baseline.url : site.url);
    delays.push(...outcome.delays);
    return outcome.rate;
  };
  const rates = await takeTurns(5, {
    baseline: rateOf('baseline'),
    rest: rateOf('rest'),
    code: rateOf('code'),
    graphql: rateOf('graphql'),
  });
  const against = (work: string, rate: number, least: number) => ({
    work: `5,000 students in 10 halls, ${work}`,
    goal: `${least} of the baseline`,
    measured: `${times(rate / rates.baseline)}: ${perSecond(rate)} against ${perSecond(rates.baseline)}`,
    met: rate >= least * rates.baseline,
  });
  const delay = percentile(delays, 0.95);
  return [
    against('REST, by QR', rates.rest, 0.7),
    against('REST, by typed code', rates.code, 0.7),
    against('GraphQL', rates.graphql, 0.45),
    {
      work: 'A mark, until it shows on the projector',
      goal: '500 ms at p95',
      measured: ms(delay),
      met: delay <= 500,
    },
  ];
}

export async function embeddedHall(site: Site): Promise<Result[]> {
  const hall = async () => (await burst(site, 1, 'rest')).elapsed;
  async function besideReports(): Promise<number> {
    let marking = true;
    const reading = (async () => {
      while (marking) await (await call(`${site.url}/admin/shortage.csv`, 'admin')).arrayBuffer();
    })();
    return hall().finally(() => {
      marking = false;
      return reading;
    });
  }
  const { alone, beside } = await takeTurns(5, { alone: hall, beside: besideReports }, 0);
  return [
    {
      work: 'A hall of 500 on the embedded database, alone and beside shortage lists',
      goal: 'under 2 s',
      measured: `${ms(alone)} and ${ms(beside)}`,
      met: Math.max(alone, beside) < 2000,
    },
  ];
}

export async function duringLogins(site: Site): Promise<Result[]> {
  const logins = Array.from({ length: 300 }, (_, n) => ({
    path: '/auth/login',
    token: '',
    body: { email: `student${HALL + n}@example.edu`, password: PASSWORD },
  }));
  const logIn = async () =>
    assert.ok((await sendAll(site.url, logins, logins.length)).every(({ status }) => status === 200));
  const p95 = (meanwhile: () => Promise<unknown>) => async () =>
    percentile(await markSteadily(site, meanwhile), 0.95);
  const { quiet, busy } = await takeTurns(3, { quiet: p95(() => setTimeout(3000)), busy: p95(logIn) }, 0);
  return [
    {
      work: 'Marks while 300 students log in',
      goal: 'p95 at most 3× the quiet one',
      measured: `${times(busy / quiet)}: ${ms(busy)} against ${ms(quiet)}`,
      met: busy <= 3 * quiet,
    },
  ];
}
