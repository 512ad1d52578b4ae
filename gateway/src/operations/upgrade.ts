import { migrate } from '../db/migrate';
import type { Services } from '../domain/core/context';
import { OperatorError, reasonOf } from '../operator-error';
import { keepBackup } from './automatic-backups';

/** Migrates. The embedded database, which has no administrator to do it, is backed up first. */
export async function upgrade(
  services: Services,
  dataDir: string,
  say: (line: string) => void,
  onStep = say,
): Promise<string[]> {
  const backUp = async () => {
    if (services.database.engine.kind !== 'embedded') return;
    const stamp = services.clock.now().toISOString().replace(/[:.]/g, '-');
    say(`Backed up to ${await keepBackup(services, dataDir, 'before-upgrade', stamp)} before upgrading.`);
  };
  try {
    return await migrate(services.database, { before: backUp, onStep });
  } catch (error) {
    if (error instanceof OperatorError) throw error;
    throw new OperatorError(`Cannot migrate the database, which is unchanged: ${reasonOf(error)}.`);
  }
}
