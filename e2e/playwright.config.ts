import { defineConfig } from '@playwright/test';
import { LAUNCH } from './kit/browser';

export default defineConfig({
  testDir: '.',
  // What needs a PostgreSQL server and Caddy runs only when there is a server.
  testIgnore: process.env.TEST_DATABASE_URL ? [] : ['**/topology.spec.ts', '**/postgresql.spec.ts'],
  outputDir: '../test-results',
  globalSetup: '../gateway/test/kit/make-template.mjs',
  // One more than the cores, since many of these tests wait for a deadline.
  workers: 3,
  timeout: 120_000,
  expect: { timeout: 15_000 },
  forbidOnly: true,
  reporter: 'list',
  use: {
    launchOptions: LAUNCH,
    // Far from India, so that a date shown in the device's zone would be caught.
    timezoneId: 'America/New_York',
    viewport: { width: 1366, height: 768 },
    actionTimeout: 15_000,
    screenshot: 'only-on-failure',
  },
});
