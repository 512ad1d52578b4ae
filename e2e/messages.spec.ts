import { once } from 'node:events';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';
import { Webhook } from 'standardwebhooks';
import { apiOf } from './kit/api';
import { audit } from './kit/audit';
import { button, errorsOf, expect, fill, link, logIn, PHONE, test } from './kit/fixtures';

test('an absence reaches an open page by itself, is disputed with one tap, and is not shown to the next person', async ({
  open,
  own,
}) => {
  const server = await own.gateway();
  const api = apiOf(server);
  const {
    professor,
    taught,
    students: [asha, bala],
  } = await api.college();
  const session = await api.newSession(professor, taught);
  await api.call('POST', '/attendance/mark-code', bala, session);
  const [phone, desk] = [
    await open(`${server.url}/student`, asha, PHONE),
    await open(`${server.url}/professor`, professor),
  ];
  const errors = errorsOf(phone);
  await expect(link(phone, 'Notices')).toBeVisible();
  await server.advance(31 * 60_000);
  await link(phone, 'Notices, 1 unread').click({ timeout: 30_000 });
  await expect(link(phone, 'Marked absent: Data Structures')).toBeVisible();
  await expect(link(phone, 'Notices')).toBeVisible();
  await audit(phone);
  await button(phone, 'I was there').click();
  await expect(button(phone, 'I was there')).toBeHidden();

  await link(desk, 'Notices, 1 unread').click();
  await link(desk, 'A student says “I was there”').click();
  await desk.getByRole('button', { name: /^Approve/ }).click();
  await expect(link(phone, 'Your “I was there” was approved')).toBeVisible();
  await phone.reload();
  await expect(link(phone, 'Your “I was there” was approved')).toBeVisible();
  await expect(link(phone, 'Marked absent: Data Structures')).toBeHidden();

  await button(phone, 'Logout').click();
  await logIn(phone, bala);
  await link(phone, 'Notices').click();
  await expect(phone.getByText('No notices')).toBeVisible();
  expect(errors).toEqual([]);
});

test('a webhook that was going when the gateway was killed comes again, under the same id', async ({
  open,
  own,
}) => {
  const got = [];
  const receiver = createServer(async (request, response) => {
    // The first is never answered.
    if (got.push({ headers: request.headers, body: await text(request) }) > 1) response.end();
  });
  await once(receiver.listen(0, '127.0.0.1'), 'listening');
  own.atEnd(() => receiver.close().closeAllConnections());
  const server = await own.gateway({ WEBHOOK_ALLOW_PRIVATE: 'true' });
  const api = apiOf(server);
  const { admin, professor, taught } = await api.college();
  const page = await open(`${server.url}/admin/colleges/systems`, admin);
  await button(page, 'Add Webhook').click();
  await fill(page, { Address: `http://127.0.0.1:${receiver.address().port}` });
  await audit(page);
  await button(page, 'Save Webhook').click();
  const secret = await page.getByText(/^whsec_/).textContent();

  await api.call('POST', `/prof/sessions/${(await api.newSession(professor, taught)).id}/end`, professor);
  await expect.poll(() => got.length).toBe(1);
  await server.stop('SIGKILL');
  await (await server.again()).advance(31_000);
  await expect.poll(() => got.length).toBe(2);
  expect(got[1].headers['webhook-id']).toBe(got[0].headers['webhook-id']);
  expect(new Webhook(secret).verify(got[1].body, got[1].headers).type).toBe('session.ended');
  await page.reload();
  await expect(page.getByText('Delivered', { exact: true })).toBeVisible();
  await audit(page);
});
