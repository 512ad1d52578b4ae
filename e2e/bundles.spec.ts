import { readdirSync, statSync } from 'node:fs';
import { DASHBOARD_BYTES, loadDashboard } from '../harness/dashboard-load';
import { expect, test } from './kit/fixtures';

test.use({ serviceWorkers: 'allow' });

test("a student's dashboard fits its budget, and its remote is asked for before the shell has arrived", async ({
  browser,
  api,
  server,
}) => {
  const { student } = await api.lecture();
  const { bytes, late } = await loadDashboard(browser, server.url, student.token);
  expect(late).toEqual([]);
  expect(bytes).toBeGreaterThan(100_000);
  expect(bytes).toBeLessThanOrEqual(DASHBOARD_BYTES);
});

for (const [name, budget] of Object.entries({
  shell: 345_000,
  'mf-student': 240_000,
  'mf-professor': 175_000,
  'mf-admin': 200_000,
})) {
  test(`all of ${name} is under ${budget / 1000} kB compressed`, () => {
    const files = readdirSync(`dist/${name}/assets`).filter((file) => file.endsWith('.br'));
    expect(files.length).toBeGreaterThan(0);
    expect(files.reduce((sum, file) => sum + statSync(`dist/${name}/assets/${file}`).size, 0)).toBeLessThan(
      budget,
    );
  });
}
