import assert from 'node:assert/strict';
import { setTimeout } from 'node:timers/promises';

import { chromium, type Page } from '@playwright/test';

import { findBrowser } from '../harness/find-browser';
import { PASSWORD } from './college';
import { inSessions, type Session, type Site } from './halls';
import { startRecorder, type Step } from './recorder';

/** Who makes a journey, and to which session. Their token is their name. */
export interface Traveller {
  name: string;
  session: Session;
}

export interface Journey extends Traveller {
  steps: Step[];
}

type Script = (page: Page, url: string, traveller: Traveller) => Promise<unknown>;

const openDashboard: Script = async (page, url) => {
  await page.goto(`${url}/student`);
  await page.getByRole('link', { name: 'View History' }).first().waitFor();
};
const scan: Script = (page, url, { session }) =>
  page.goto(url + session.qrLink.slice(session.qrLink.indexOf('/c#')));
const marked = (page: Page) => page.getByRole('heading', { name: 'Attendance marked' }).waitFor();

/** What people do at nine o'clock, each with the account that it is recorded with. */
const SCRIPTS = {
  dashboard: ['student', openDashboard],
  scan: ['student', (page, ...rest) => scan(page, ...rest).then(() => marked(page))],
  typeCode: [
    'student',
    async (page, url, traveller) => {
      await openDashboard(page, url, traveller);
      await page.getByRole('link', { name: 'Mark Now' }).click();
      await page.getByRole('textbox').fill(traveller.session.passCode);
      await page.getByRole('button', { name: 'Submit Code' }).click();
      await page.getByText('You are marked present').waitFor();
    },
  ],
  logIn: [
    'nobody',
    async (page, url, traveller) => {
      await scan(page, url, traveller);
      await page.getByRole('link', { name: /^Login/ }).click();
      await page.getByLabel('Email').fill(`${traveller.name}@example.edu`);
      await page.getByLabel('Password', { exact: true }).fill(PASSWORD);
      await page.keyboard.press('Enter');
      await marked(page);
    },
  ],
  roster: [
    'professor',
    async (page, url, { session }) => {
      await page.goto(`${url}/professor/sessions/${session.id}`);
      await page.getByText('Select all').waitFor();
    },
  ],
  overview: [
    'college_admin',
    async (page, url) => {
      await page.goto(`${url}/admin`);
      await page.getByText('Needs Attention').waitFor();
    },
  ],
  shortage: [
    'college_admin',
    async (page, url) => {
      await page.goto(`${url}/admin/attendance`);
      await page.getByRole('table', { name: 'Shortage list' }).waitFor();
    },
  ],
} satisfies Record<string, [role: string, Script]>;

export type Journeys = Record<keyof typeof SCRIPTS, Journey>;

/** Makes each journey twice in Chromium, and keeps the second: that of a phone which has been here before. */
export async function recordJourneys(site: Site): Promise<Journeys> {
  const [recorder, browser] = [
    await startRecorder(site.url),
    await chromium.launch({ executablePath: findBrowser() }),
  ];
  const journeys: Partial<Journeys> = {};
  let students = 100;

  await inSessions(site, 1, async ([session]) => {
    assert.ok(session);
    for (const [journey, [role, script]] of Object.entries(SCRIPTS)) {
      const page = await browser.newPage();
      for (let visit = 0; visit < 2; visit++) {
        const name = { professor: 'professor0', college_admin: 'admin' }[role] ?? `student${students++}`;
        const login =
          role === 'nobody' ? {} : { token: name, user: JSON.stringify({ role, confirmed: true }) };
        await page.goto(`${recorder.url}/healthz`);
        // A login is made restorable once, so a phone that is logged in has done so before.
        const kept = role === 'nobody' || visit === 0 ? {} : { 'haazir.restorable': '1' };
        if (role === 'nobody') await page.context().clearCookies();
        await page.evaluate(
          `localStorage.clear(); sessionStorage.clear(); Object.assign(localStorage, ${JSON.stringify({ ...login, ...kept })})`,
        );
        await setTimeout(200);
        recorder.take();
        await script(page, recorder.url, { name, session });
        // For whatever a page does once it has settled.
        await setTimeout(1500);
        journeys[journey as keyof Journeys] = { name, session, steps: recorder.take() };
      }
      await page.close();
    }
    return { marked: 6 };
  }).finally(async () => {
    await browser.close();
    recorder.stop();
  });
  return journeys as Journeys;
}

export function operationOf({ body }: Step): string {
  return /(?:query|mutation|subscription) (\w+)/.exec(body)?.[1] ?? /result: (\w+)/.exec(body)?.[1] ?? '';
}

/** One of a journey's queries, with its variables. */
export function queryOf({ steps }: Journey, operation: string): [query: string, variables: object] {
  const step = steps.find((each) => operationOf(each) === operation);
  assert.ok(step, `The page no longer sends ${operation}`);
  const { query, variables } = JSON.parse(step.body) as { query: string; variables: object };
  return [query, variables];
}
