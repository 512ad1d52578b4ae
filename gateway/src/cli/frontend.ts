import { existsSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { REMOTE_NAMES } from '@haazir/schema';
import type { Config } from '../config';
import { listenOn, publicUrlOf } from '../http/listen';
import { createHttpServer } from '../http/server';
import { createLog } from '../log';
import { OperatorError } from '../operator-error';
import { serveBuild } from '../web/assets';
import { serveShell } from '../web/shell';
import { announce, DIST_DIR, stopOnSignal } from './lifetime';
import { closerOf } from '../http/closer';

const FRONTENDS: string[] = ['shell', ...REMOTE_NAMES];

/** A static server for one frontend, with the same headers that the gateway gives it. It opens no database. */
export async function serveFrontend(config: Config, name: string, folder?: string): Promise<void> {
  if (!FRONTENDS.includes(name))
    throw new OperatorError(`The frontend must be one of: ${FRONTENDS.join(', ')}.`);
  const directory = folder ? resolve(folder) : join(DIST_DIR, name);
  if (!existsSync(join(directory, name === 'shell' ? 'index.html' : 'mf-manifest.json'))) {
    throw new OperatorError(`${directory} does not hold a build of ${name}.`);
  }

  const log = createLog(config.logLevel);
  const app = createHttpServer(config, log);
  await (name === 'shell' ? serveShell(app, { config, directory }) : serveBuild(app, directory, ''));
  await app.ready();
  stopOnSignal(log, closerOf(app.server));
  const port = await listenOn(app.server, config);
  announce(log, publicUrlOf({ ...config, publicUrl: undefined }, port), [`It serves ${name} alone.`]);
}
