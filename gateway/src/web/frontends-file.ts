import { REMOTE_NAMES, type WebConfig } from '@haazir/schema';
import type { FastifyBaseLogger } from 'fastify';
import { statSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import * as z from 'zod';
import { errorCodeOf, OperatorError, reasonOf } from '../operator-error';

type Remotes = WebConfig['remotes'];

const manifestUrl = z
  .string()
  .regex(/^(https?:\/\/[\w.:[\]-]+)?\/(?!\/)\S*\.json$/, 'must be the address of an mf-manifest.json')
  .refine((url) => URL.canParse(url, 'http://localhost'), 'must be a valid address');
const contents = z.object({ remotes: z.partialRecord(z.enum(REMOTE_NAMES), manifestUrl) });

const BUNDLED: Remotes = {
  'mf-professor': '/remotes/mf-professor/mf-manifest.json',
  'mf-student': '/remotes/mf-student/mf-manifest.json',
  'mf-admin': '/remotes/mf-admin/mf-manifest.json',
};

async function readRemotes(file: string): Promise<Remotes> {
  try {
    // Most deployments have none, and a read that fails costs more than the rest of the page.
    if (!statSync(file, { throwIfNoEntry: false })) return BUNDLED;
    const { data, error } = contents.safeParse(JSON.parse(await readFile(file, 'utf8')));
    if (error) throw new Error(`${error.issues[0]?.path.join('.')}: ${error.issues[0]?.message}`);
    return { ...BUNDLED, ...data.remotes };
  } catch (error) {
    if (errorCodeOf(error) === 'ENOENT' || errorCodeOf(error) === 'ENOTDIR') return BUNDLED;
    throw new OperatorError(`Cannot use FRONTENDS_FILE ${file}: ${reasonOf(error)}.`);
  }
}

/**
 * Where the remotes are. The file is read for every page, so repointing one needs no restart. A mistake in it
 * stops the start; made later, it is logged, and the last good contents stand.
 */
export async function followFrontendsFile(
  file: string,
  log: FastifyBaseLogger,
): Promise<() => Promise<Remotes>> {
  let remotes = await readRemotes(file);
  return async () => {
    try {
      remotes = await readRemotes(file);
    } catch (error) {
      log.error(reasonOf(error));
    }
    return remotes;
  };
}
