import assert from 'node:assert/strict';
import { setTimeout } from 'node:timers/promises';

import { markSteadily, type Site } from './halls';
import { call, graphql } from './http';
import { type Journeys, queryOf } from './journeys';
import { ms, percentile, type Result } from './statistics';

const SECONDS = 6;

export function peopleSheet(rows: number): string {
  return [
    'Name,Email,Roll No,Department,Batch,Section',
    ...Array.from({ length: rows }, (_, n) => `New Student,new${n}@example.edu,N${n},CSE,2029,A`),
  ].join('\n');
}

/** Marks beside one caller who asks for as much as is allowed, over and over, and then beside four at once. */
export async function heavyCallers(site: Site, journeys: Journeys): Promise<Result[]> {
  const ask = (token: string, [query, variables]: [string, object?], times = 1) =>
    Promise.all(Array.from({ length: times }, () => graphql(site.url, token, query, variables)));
  const registers = Array.from({ length: 8 }, (_, n) => `r${n}: register(first: 1) { totalCount }`).join(' ');
  const sheet = peopleSheet(50_000);
  const callers = {
    'six requests of eight registers': () =>
      ask('professor1', [`{ classes(first: 1) { nodes { ${registers} } } }`], 6),
    'five shortage pages': () => ask('admin', queryOf(journeys.shortage, 'ShortagePage'), 5),
    "a student's fifty dashboards": () =>
      ask('student600', queryOf(journeys.dashboard, 'StudentDashboard'), 50),
    'a preview of 50,000 rows': async () => {
      const { byteLength } = await (
        await call(`${site.url}/admin/users/import?dryRun=true`, 'admin', sheet)
      ).arrayBuffer();
      assert.ok(byteLength > sheet.length);
    },
  };
  async function p95(...works: (() => Promise<unknown>)[]): Promise<number> {
    const until = performance.now() + SECONDS * 1000;
    const repeat = async (work: () => Promise<unknown>) => {
      while (performance.now() < until) await work();
    };
    return percentile(await markSteadily(site, () => Promise.all(works.map(repeat))), 0.95);
  }

  const quiet = await p95(() => setTimeout(100));
  const cases = [
    ...Object.entries(callers).map(([name, work]) => [name, [work]] as const),
    ['all four', Object.values(callers)] as const,
  ];
  const results: Result[] = [];
  for (const [name, works] of cases) {
    const busy = await p95(...works);
    results.push({
      work: `40 marks a second beside ${name}`,
      goal: 'p95 within 5× the quiet one, or 150 ms; none fails',
      measured: `${ms(busy)} against ${ms(quiet)}`,
      met: busy <= Math.max(5 * quiet, 150),
    });
  }
  return results;
}
