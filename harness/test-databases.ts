// Databases for the gateway's tests and the browser's. Each is a copy of a template, which is far quicker than making one.

import { randomUUID } from 'node:crypto';
import { appendFileSync, cpSync, existsSync, mkdirSync, renameSync, rmSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import manifest from '../package.json';
import { query } from './database';
import type { Scratch } from './scratch';

type Kind = 'embedded' | 'PostgreSQL';

/** The settings that name a database. */
interface Place {
  DATA_DIR: string;
  DATABASE_URL?: string;
}

const SERVER = process.env.TEST_DATABASE_URL ?? '';
const QUICKEST: Kind = SERVER ? 'PostgreSQL' : 'embedded';
const EMPTY: Record<Kind, string> = {
  embedded: resolve(`node_modules/.cache/haazir/cluster-${manifest.dependencies['@electric-sql/pglite']}`),
  PostgreSQL: 'template1',
};

export const DATABASE_KINDS: Kind[] = SERVER ? ['embedded', 'PostgreSQL'] : ['embedded'];

async function copyOf(template: string, own: Scratch, kind: Kind): Promise<Place> {
  const DATA_DIR = own.folder();
  if (kind === 'embedded') {
    cpSync(template, join(DATA_DIR, 'database'), { recursive: true });
    return { DATA_DIR };
  }
  const name = `haazir_test_${randomUUID().replaceAll('-', '')}`;
  await query(SERVER, `create database ${name} template ${template}`);
  own.atEnd(() => query(SERVER, `drop database ${name} with (force)`));
  return { DATA_DIR, DATABASE_URL: Object.assign(new URL(SERVER), { pathname: name }).href };
}

/** One with no tables, for a test of migrating or restoring. */
export function emptyDatabase(own: Scratch, kind = QUICKEST): Promise<Place> {
  return copyOf(EMPTY[kind], own, kind);
}

/** One with every table and no row. */
export function migratedDatabase(own: Scratch, kind = QUICKEST): Promise<Place> {
  const template = process.env[`TEST_MIGRATED_${kind}`];
  if (!template) throw new Error(`This run has made no ${kind} template`);
  return copyOf(template, own, kind);
}

/** It is kept between runs, since it holds nothing of Haazir's. */
async function makeEmptyCluster(): Promise<void> {
  const { PGlite } = await import('@electric-sql/pglite');
  const unfinished = `${EMPTY.embedded}.unfinished`;
  rmSync(unfinished, { recursive: true, force: true });
  mkdirSync(dirname(unfinished), { recursive: true });
  await (await PGlite.create(unfinished)).close();
  // Clearing the usual 128 MB takes a third of each start.
  appendFileSync(join(unfinished, 'postgresql.conf'), 'shared_buffers = 16MB\n');
  renameSync(unfinished, EMPTY.embedded);
}

/** Once in a run, before its workers start. */
export async function makeTemplates(
  own: Scratch,
  migrate: (place: Place) => Promise<unknown>,
  kinds = [QUICKEST],
): Promise<void> {
  if (!existsSync(EMPTY.embedded)) await makeEmptyCluster();
  for (const kind of kinds) {
    const place = await emptyDatabase(own, kind);
    await migrate(place);
    process.env[`TEST_MIGRATED_${kind}`] = place.DATABASE_URL
      ? new URL(place.DATABASE_URL).pathname.slice(1)
      : join(place.DATA_DIR, 'database');
  }
}
