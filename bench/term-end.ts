import assert from 'node:assert/strict';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { type AddressInfo, createServer as createTcpServer } from 'node:net';
import { createInterface } from 'node:readline';
import { setTimeout } from 'node:timers/promises';
import { query } from '../harness/database';
import { markSteadily, type Site } from './halls';
import { graphql } from './http';
import { ms, percentile, type Result, timed } from './statistics';

const ask = async (site: Site, mutation: string) => {
  const answer = JSON.stringify(await graphql(site.url, 'admin', `mutation { ${mutation} }`, {}));
  assert.match(answer, /"userErrors":\[\]/);
  return answer;
};

async function count({ databaseUrl }: Site, rows: string): Promise<number> {
  return (await query<{ count: number }>(databaseUrl, `select count(*)::int from ${rows}`))[0]?.count ?? 0;
}

/** Says yes to everything, as a mail server on loopback. */
export async function mailSink() {
  const server = createTcpServer((socket) => {
    let inData = false;
    socket.on('error', () => undefined).write('220 sample\r\n');
    createInterface(socket).on('line', (line) => {
      if (inData && line !== '.') return;
      inData = line === 'DATA';
      socket.write(inData ? '354 go on\r\n' : '250 ok\r\n');
    });
  });
  await once(server.unref().listen(0, '127.0.0.1'), 'listening');
  return `smtp://127.0.0.1:${(server.address() as AddressInfo).port}`;
}

export async function switchOnNotices(site: Site): Promise<void> {
  await ask(
    site,
    'messageRulesSet(input: {mailsNotices: true, pushesNotices: true, leastSessions: 10, sendsStatements: false}) { userErrors { code } }',
  );
}

/** One hall after another checks in, for as long as the work lasts. */
async function hallBeside(site: Site, work: () => Promise<unknown>) {
  const alone = percentile(await markSteadily(site, () => setTimeout(5000)), 0.95);
  let isDone = false;
  const took = timed(work).finally(() => (isDone = true));
  const waits: number[] = [];
  while (!isDone) waits.push(...(await markSteadily(site, () => Promise.race([took, setTimeout(12_000)]))));
  return { alone, during: percentile(waits, 0.95), took: await took };
}

/** Publishing, and then a statement for each student's guardian, by mail and to a webhook. A hall checks in beside each. */
export async function termEnd(site: Site): Promise<Result[]> {
  const [term] = await query<{ id: string; through: string }>(
    site.databaseUrl,
    `select id, (current_date - 2)::text as through from term`,
  );
  const publish = () =>
    ask(
      site,
      `listPublish(input: {termId: "${term?.id}", through: "${term?.through}"}) { userErrors { code } }`,
    );
  const times = [await timed(publish), await timed(publish)];
  assert.equal(await count(site, 'publication_line'), 2 * site.students);
  const whilePublishing = await hallBeside(site, publish);

  const receiver = createServer((request, response) => request.resume().on('end', () => response.end()));
  await once(receiver.listen(0, '127.0.0.1'), 'listening');
  await query(
    site.databaseUrl,
    `insert into guardian select gen_random_uuid(), now(), id, 'Sample parent', 'parent.' || email from user_account where role = 'student'; analyze guardian`,
  );
  await ask(
    site,
    `webhookCreate(input: {url: "http://127.0.0.1:${(receiver.address() as AddressInfo).port}", events: ["guardian.message"]}) { userErrors { code } }`,
  );
  await ask(
    site,
    'messageRulesSet(input: {mailsNotices: false, pushesNotices: false, leastSessions: 10, sendsStatements: true, guardianBasis: "Sample"}) { userErrors { code } }',
  );
  const whileSending = await hallBeside(site, async () => {
    assert.match(
      await ask(site, 'statementsSend { sentCount userErrors { code } }'),
      new RegExp(`"sentCount":${site.students}`),
    );
    while ((await count(site, `outbox where state = 'waiting'`)) > 0) await setTimeout(1000);
  });
  assert.equal(await count(site, `outbox where state = 'sent'`), 2 * site.students);
  receiver.close();

  const beside = (work: string, { alone, during, took }: typeof whileSending): Result => ({
    work,
    goal: 'p95 within 5× the quiet one, or 150 ms',
    measured: `${ms(during)}, and ${ms(alone)} alone; the work took ${ms(took)}`,
    met: during <= Math.max(5 * alone, 150),
  });
  return [
    {
      work: 'Publishing for 5,000 students',
      goal: 'under 10 s',
      measured: `${times.map(ms).join(', and as a correction ')}`,
      met: Math.max(...times) < 10_000,
    },
    beside('40 marks a second beside publishing', whilePublishing),
    beside('40 marks a second beside 5,000 statements, by mail and webhook', whileSending),
  ];
}
