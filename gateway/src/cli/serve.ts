import { setFlagsFromString } from 'node:v8';
import type { Config } from '../config';
import { nameDatabase } from '../db/database';
import { createLog } from '../log';
import { startGateway } from '../start';
import { announce, DIST_DIR, stopOnSignal } from './lifetime';

export async function serve(config: Config): Promise<void> {
  // With memory to spare, V8 would let four times the live heap pile up in a burst.
  setFlagsFromString('--heap-growing-percent=50');
  const log = createLog(config.logLevel);
  const gateway = await startGateway(config, { log, distDir: DIST_DIR });
  stopOnSignal(log, () => gateway.stop(), gateway.services.database.engine.stopped);
  announce(log, gateway.services.site.publicUrl, [`Data is in ${nameDatabase(config)}`]);
}
