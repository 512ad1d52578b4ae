import { defineConfig } from '@playwright/test';
import { LAUNCH } from './kit/browser';

// What needs a PostgreSQL server and Caddy runs only when there is a server.
const SKIPPED = process.env.TEST_DATABASE_URL ? [] : [/(topology|postgresql)\.spec/];
const LONGEST = /(faults|postgresql|screens|topology)\.spec/;

export default defineConfig({
  testDir: '.',
  // In this order, so that none of the longest is left to run alone at the end.
  projects: [
    { testMatch: LONGEST, testIgnore: SKIPPED, name: 'long' },
    { testIgnore: LONGEST, name: 'short' },
  ],
  outputDir: '../test-results',
  globalSetup: './kit/before-run.ts',
  // Twice the cores, since many of these tests wait for a deadline.
  workers: 4,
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
    // Each test's browser is new, and the worker would fetch and store the whole app for every one. It is allowed in the
    // files about phones, addresses, logins and deployments, where it can make a difference.
    serviceWorkers: 'block',
    screenshot: 'only-on-failure',
  },
});
