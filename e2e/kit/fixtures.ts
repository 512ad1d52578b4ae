import { test as base } from '@playwright/test';
import { apiOf, PASSWORD } from './api';
import { processes } from './processes';

export { expect } from '@playwright/test';

async function withProcesses(use, bin?) {
  const started = processes(bin);
  await use(started);
  await started.end();
}

export const test = base.extend({
  /** Processes that live as long as the worker, and as long as the test. */
  lasting: [({}, use) => withProcesses(use), { scope: 'worker' }],
  own: ({ bin }, use) => withProcesses(use, bin),
  /** The command that `own` runs. Left out, the checkout's build. */
  bin: [undefined, { option: true }],

  server: [async ({ lasting }, use) => use(await lasting.gateway()), { scope: 'worker' }],
  api: ({ server }, use) => use(apiOf(server)),

  /** Opens an address in a browser of its own, signed in as `login` if one is given. */
  open: async ({ browser }, use) => {
    const contexts = [];
    await use(async (url, login?, { prepare = undefined, on = browser, ...options } = {}) => {
      const localStorage = login
        ? [
            { name: 'token', value: login.token },
            { name: 'user', value: JSON.stringify(login.user) },
          ]
        : [];
      const context = await on.newContext({
        storageState: { cookies: [], origins: [{ origin: new URL(url).origin, localStorage }] },
        ...options,
      });
      contexts.push(context);
      const page = await context.newPage();
      await prepare?.(page);
      await page.goto(url);
      return page;
    });
    await Promise.all(contexts.map((context) => context.close()));
  },
});

export const PHONE = { viewport: { width: 390, height: 844 } };

export const button = (page, name) => page.getByRole('button', { name, exact: true });
export const link = (page, name) => page.getByRole('link', { name, exact: true }).first();
export const heading = (page, name) => page.getByRole('heading', { name, exact: true });

export async function fill(page, fields) {
  for (const [label, value] of Object.entries(fields))
    await page.getByLabel(label, { exact: true }).fill(value);
}

export async function logIn(page, { user }, password = PASSWORD) {
  await fill(page, { Email: user.email, Password: password });
  await button(page, 'Login').click();
}

export async function typeCode(page, passCode) {
  await fill(page, { 'Or enter 6-digit code': passCode });
  await button(page, 'Submit Code').click();
}

/** Everything that a page logs as an error, or throws. */
export function errorsOf(page) {
  const errors = [];
  page.on('console', (message) => message.type() === 'error' && errors.push(message.text()));
  page.on('pageerror', (error) => errors.push(String(error)));
  return errors;
}
