import { createRequire } from 'node:module';
import { existsSync, mkdirSync, renameSync, rmSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { PGlite } from '@electric-sql/pglite';

/** An empty cluster takes seconds to make, so tests copy this one. They still run the migrations. */
export default async function makeTemplate() {
  const { dependencies } = createRequire(import.meta.url)('../../../package.json');
  const template = resolve(`node_modules/.cache/haazir/cluster-${dependencies['@electric-sql/pglite']}`);
  process.env.TEST_CLUSTER = template;
  if (existsSync(template)) return;
  const unfinished = `${template}.unfinished`;
  rmSync(unfinished, { recursive: true, force: true });
  mkdirSync(dirname(template), { recursive: true });
  await (await PGlite.create(unfinished)).close();
  renameSync(unfinished, template);
}
