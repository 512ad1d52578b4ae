import type { DemoAccount } from '@haazir/schema';
import type { Logger } from 'pino';
import { type App, createApp } from './app';
import type { Config } from './config';
import { openDatabase } from './db/database';
import { collegeNaming } from './domain/college/founding';
import type { Clock, Services } from './domain/core/context';
import { checkPortIsFree, listenOn, publicUrlOf } from './http/listen';
import { startCheckpoints } from './operations/checkpoints';
import { openControlSocket } from './operations/control-socket';
import { startHousekeeping } from './operations/housekeeping';
import { type Mailer, startMailer } from './operations/mailer';
import { upgrade } from './operations/upgrade';

export const systemClock: Clock = { now: () => new Date() };

interface StartOptions {
  log: Logger;
  distDir: string;
  clock?: Clock;
  demoAccounts?: DemoAccount[];
  /** Runs on the migrated database, before the first request. */
  prepare?: (services: Services) => Promise<void>;
}

interface Gateway {
  app: App;
  services: Services;
  port: number;
  mailer: Mailer | undefined;
  stop(): Promise<void>;
}

/** Opens the database, migrates it and listens. If a step fails, the earlier ones are undone. */
export async function startGateway(config: Config, options: StartOptions): Promise<Gateway> {
  const { log, clock = systemClock } = options;
  const undo: (() => Promise<void>)[] = [];
  const stop = async () => {
    for (const step of undo.splice(0).reverse()) await step();
  };

  try {
    await checkPortIsFree(config);
    const database = await openDatabase(config, log);
    undo.push(() => database.close());
    const site = {
      publicUrl: '',
      foundingOpen: config.foundingOpen,
      mail: config.mail && { dailyLimit: config.mail.dailyLimit },
      sso: config.sso && {
        name: config.sso.name,
        domains: config.sso.domains,
        newStudentsCollege:
          config.sso.newStudentsCollege && collegeNaming(config.sso.newStudentsCollege).nameKey,
      },
    };
    const services = { database, clock, site };
    await upgrade(services, config.dataDir, (line) => log.info(line));
    await options.prepare?.(services);

    if (database.engine.kind === 'embedded')
      undo.push(await openControlSocket(config.dataDir, services, log), startCheckpoints(database, log));
    undo.push(startHousekeeping(services, config.dataDir, log));
    const app = await createApp({ ...options, config, services });
    undo.push(() => app.drain());
    if (app.metrics && config.metrics) await listenOn(app.metrics, config.metrics, 'METRICS_PORT');
    const port = await listenOn(app.http.server, config);
    site.publicUrl = publicUrlOf(config, port);
    const mailer = config.mail && startMailer(services, config.mail, log);
    // Beside the drain, so that a slow mail server does not use up its time.
    if (mailer) undo.push(async () => void (await Promise.all([mailer.stop(), app.drain()])));
    return { app, services, port, mailer, stop };
  } catch (error) {
    await stop();
    throw error;
  }
}
