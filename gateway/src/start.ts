import type { DemoAccount } from '@haazir/schema';
import type { Logger } from 'pino';
import { type App, createApp } from './app';
import type { Config } from './config';
import { openDatabase } from './db/database';
import type { Clock, Services } from './domain/core/context';
import { checkPortIsFree, listenOn, publicUrlOf } from './http/listen';
import { startCheckpoints } from './operations/checkpoints';
import { openControlSocket } from './operations/control-socket';
import { startHousekeeping } from './operations/housekeeping';
import { type Courier, startCourier } from './operations/courier';
import { startRounds } from './operations/rounds';
import { upgrade } from './operations/upgrade';
import { siteOf } from './site';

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
  courier: Courier;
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
    const site = siteOf(config, '');
    const services = { database, clock, site };
    await upgrade(services, config.dataDir, (line) => log.info(line));
    await options.prepare?.(services);

    if (database.engine.kind === 'embedded')
      undo.push(await openControlSocket(config.dataDir, services, log), startCheckpoints(database, log));
    // Nothing comes due by itself on a clock that is moved by hand.
    const isTicking = clock === systemClock;
    undo.push(startHousekeeping(services, config.dataDir, log, isTicking));
    const app = await createApp({ ...options, config, services });
    undo.push(() => app.drain());
    if (app.metrics && config.metrics) await listenOn(app.metrics, config.metrics, 'METRICS_PORT');
    const port = await listenOn(app.http.server, config);
    site.publicUrl = publicUrlOf(config, port);
    const courier = startCourier(services, config, log);
    if (isTicking) undo.push(startRounds(services, courier, log));
    // Beside the drain, so that a slow mail server does not use up its time.
    undo.push(async () => void (await Promise.all([courier.stop(), app.drain()])));
    return { app, services, port, courier, stop };
  } catch (error) {
    await stop();
    throw error;
  }
}
