import { type DemoAccount, demoLabel, MINUTE } from '@haazir/schema';
import { createServer, type Server } from 'node:net';
import { join } from 'node:path';
import type { Config } from '../config';
import { nameDatabase } from '../db/database';
import { DEMO_ACCOUNTS, DEMO_PASSWORD } from '../demo/people';
import { keepDemoRunning, prepareDemo } from '../demo/prepare';
import { listenOn } from '../http/listen';
import { createLog } from '../log';
import { startGateway } from '../start';
import { announce, DIST_DIR, stopOnSignal } from './lifetime';

/** The student has the main port, which the QR points at. Each other role gets the next one, or any that is free. */
export async function serveDemo(given: Config): Promise<void> {
  // Never the real database, mail server or provider, whatever the settings say: the demo's passwords are public.
  const config = {
    ...given,
    dataDir: join(given.dataDir, 'demo'),
    databaseUrl: undefined,
    mail: undefined,
    sso: undefined,
    ssoName: undefined,
  };
  const log = createLog(config.logLevel);
  const demoAccounts: DemoAccount[] = [];
  const gateway = await startGateway(config, { log, distDir: DIST_DIR, demoAccounts, prepare: prepareDemo });

  const doors: Server[] = [];
  for (const [index, account] of DEMO_ACCOUNTS.entries()) {
    let port = gateway.port;
    if (index > 0) {
      const door = createServer((socket) => gateway.app.http.server.emit('connection', socket));
      const listen = (wanted: number) => listenOn(door, { host: config.host, port: wanted });
      port = await listen(gateway.port + index).catch(() => listen(0));
      doors.push(door);
    }
    demoAccounts.push({ ...account, password: DEMO_PASSWORD, port });
  }

  const lectures = setInterval(
    () =>
      void keepDemoRunning(gateway.services).catch((err: unknown) =>
        log.error({ err }, 'the demo failed to start a lecture'),
      ),
    MINUTE,
  );
  stopOnSignal(
    log,
    () => {
      clearInterval(lectures);
      for (const door of doors) door.close();
      return gateway.stop();
    },
    gateway.services.database.engine.stopped,
  );
  const { publicUrl } = gateway.services.site;
  const entrances = demoAccounts.map(({ port, ...account }) => {
    const url = Object.assign(new URL('/login', publicUrl), { port });
    return `  ${demoLabel(account).padEnd(14)} ${url.href}`;
  });
  announce(log, publicUrl, [
    'This is a sample college. Open each role in a tab of its own:',
    ...entrances,
    `Data is in ${nameDatabase(config)}`,
  ]);
}
