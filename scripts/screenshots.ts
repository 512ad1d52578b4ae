// Takes the pictures in the README and the docs, from a new demo.

import { chromium } from '@playwright/test';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { findBrowser } from '../harness/find-browser';
import { HAAZIR, startServer } from '../harness/programs';

const FOLDER = 'docs/pictures';
const DESK = { width: 1366, height: 768 };
const PHONE = { width: 390, height: 768 };

const PICTURES = [
  {
    name: 'projector',
    role: 'professor',
    viewport: DESK,
    press: 'Take attendance',
    shows: 'Scan, or type at',
  },
  { name: 'student', role: 'student', viewport: PHONE, press: 'View History', shows: 'Session History' },
  { name: 'shortage', role: 'college_admin', viewport: DESK, press: 'Attendance', shows: 'Students (' },
];

async function takePictures(url: string): Promise<void> {
  const browser = await chromium.launch({ executablePath: findBrowser() });
  for (const { name, role, viewport, press, shows } of PICTURES) {
    const page = await browser.newPage({ viewport, reducedMotion: 'reduce' });
    await page.goto(`${url}/login?demo=${role}`);
    await page
      .locator('a, button')
      .filter({ hasText: new RegExp(`^${press}$`) })
      .first()
      .click();
    await page.getByText(shows).first().waitFor();
    await page.waitForLoadState('networkidle');
    // Playwright itself writes only PNG and JPEG, which are three times the size.
    const devtools = await page.context().newCDPSession(page);
    const { data } = await devtools.send('Page.captureScreenshot', { format: 'webp', quality: 80 });
    writeFileSync(join(FOLDER, `${name}.webp`), data, 'base64');
  }
  await browser.close();
}

async function main(): Promise<void> {
  mkdirSync(FOLDER, { recursive: true });
  const DATA_DIR = mkdtempSync(join(tmpdir(), 'haazir-pictures-'));
  const demo = await startServer(
    [...HAAZIR, 'demo'],
    { DATA_DIR, PUBLIC_URL: 'https://attendance.example.edu' },
    DATA_DIR,
  );
  await takePictures(demo.url).finally(() => demo.stop());
  rmSync(DATA_DIR, { recursive: true });
}

void main();
