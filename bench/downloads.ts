import assert from 'node:assert/strict';
import type { Site } from './halls';
import { call } from './http';
import { type Journeys, queryOf } from './journeys';

/** Times a download to its last byte, and checks it afterwards. */
export async function download(
  url: string,
  token: string,
  check: (bytes: Buffer) => unknown,
  body?: string,
): Promise<number> {
  const start = performance.now();
  const bytes = Buffer.from(await (await call(url, token, body)).arrayBuffer());
  const elapsed = performance.now() - start;
  await check(bytes);
  return elapsed;
}

/** The time that one of a page's own queries takes. */
export function asking(
  site: Site,
  token: string,
  [text, variables]: [string, object],
  check: (answer: string) => boolean,
) {
  return () =>
    download(
      `${site.url}/graphql`,
      token,
      (bytes) => assert.ok(check(bytes.toString()) && !bytes.includes('"errors"'), bytes.toString()),
      JSON.stringify({ query: text, variables }),
    );
}

export const dashboardOf = (site: Site, journeys: Journeys, classes = 6) =>
  asking(
    site,
    'student1',
    queryOf(journeys.dashboard, 'StudentDashboard'),
    (answer) => answer.split('"approved"').length === classes + 1,
  );
