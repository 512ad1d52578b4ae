import type { Browser, Request } from '@playwright/test';

export const DASHBOARD_BYTES = 260_000;

/**
 * Loads a student's dashboard with an empty cache, at 1.6 Mbit/s and 150 ms. Gives the bytes that were transferred, and
 * the files that were not asked for until the shell's bundle had arrived: each is a wait that preloading could avoid.
 */
export async function loadDashboard(browser: Browser, url: string, token: string) {
  const localStorage = [
    { name: 'token', value: token },
    { name: 'user', value: '{"role":"student"}' },
  ];
  const context = await browser.newContext({
    storageState: { cookies: [], origins: [{ origin: url, localStorage }] },
  });
  const page = await context.newPage();
  const network = await context.newCDPSession(page);
  await network.send('Network.enable');
  await network.send('Network.emulateNetworkConditions', {
    offline: false,
    latency: 150,
    downloadThroughput: 200_000,
    uploadThroughput: 100_000,
  });

  const requests: Request[] = [];
  const late: string[] = [];
  let shellArrived = false;
  page.on('requestfinished', (request) => (shellArrived ||= /\/assets\/main\.\w+\.js$/.test(request.url())));
  page.on('request', (request) => {
    requests.push(request);
    if (shellArrived && /\.(js|css|json)$/.test(request.url())) late.push(request.url());
  });

  const start = performance.now();
  await page.goto(`${url}/student`);
  await page.getByRole('link', { name: 'View History' }).first().waitFor();
  const elapsed = performance.now() - start;
  const sizes = await Promise.all(requests.map((request) => request.sizes()));
  await context.close();
  return {
    elapsed,
    late,
    bytes: sizes.reduce((sum, size) => sum + size.responseHeadersSize + size.responseBodySize, 0),
  };
}
