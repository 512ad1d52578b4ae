import assert from 'node:assert/strict';
import { setTimeout } from 'node:timers/promises';
import type { Server } from '../harness/programs';
import { burst, inSessions, type Site, socketTo } from './halls';
import type { Result } from './statistics';

export async function peakDuring(gateway: Server, work: () => Promise<unknown>): Promise<number> {
  let peak = 0;
  const sampling = setInterval(() => (peak = Math.max(peak, gateway.memory())), 50);
  await work().finally(() => clearInterval(sampling));
  return peak;
}

/** Every student has the dashboard open, and every one of them must hear a session start. */
async function withEverySocket(site: Site): Promise<void> {
  const sockets = [];
  const heard = [];
  for (let n = 0; n < site.students; n++) {
    const socket = socketTo(site.url, `student${n}`);
    sockets.push(socket);
    heard.push(socket.iterate({ query: 'subscription { classesChanged { noticedAt } }' }).next());
    if (n % 100 === 99) await new Promise((resolve) => socket.on('connected', resolve));
  }
  await setTimeout(3000);
  const events = Promise.all(heard);
  await inSessions(site, site.classIds.length, () => events.then(() => ({ marked: 0 })));
  assert.ok((await events).every(({ value }: { value?: { data?: unknown } }) => value?.data));
  await Promise.all(sockets.map(async (socket) => socket.dispose()));
}

/** `gateway` should be newly started. */
export async function memory(site: Site, gateway: Server): Promise<Result[]> {
  const peaks: number[] = [];
  for (let round = 0; round < 10; round++)
    peaks.push(await peakDuring(gateway, () => burst(site, 10, round % 2 ? 'graphql' : 'rest')));
  const [early, late, peak] = [
    Math.max(...peaks.slice(2, 4)),
    Math.max(...peaks.slice(8)),
    Math.max(...peaks),
  ];
  const withSockets = await peakDuring(gateway, () => withEverySocket(site));
  const mb = (value: number) => `${Math.round(value)} MB`;
  return [
    { work: 'Gateway memory in the burst', goal: 'under 250 MB', measured: mb(peak), met: peak < 250 },
    {
      work: 'Gateway memory over ten bursts',
      goal: 'level, within 10%',
      measured: `${mb(early)} by the fourth, ${mb(late)} by the tenth`,
      met: late <= 1.1 * early,
    },
    {
      work: 'Gateway memory with 5,000 sockets',
      goal: 'under 400 MB',
      measured: mb(withSockets),
      met: withSockets < 400,
    },
  ];
}
