import { randomUUID } from 'node:crypto';
import { cpSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Client } from 'pg';

const SERVER = process.env.TEST_DATABASE_URL;
const cleanUps = [];

/** Runs after the file's tests, latest first. */
export function atEnd(cleanUp) {
  cleanUps.push(cleanUp);
}

afterAll(async () => {
  for (const cleanUp of cleanUps.reverse()) await cleanUp();
});

export function scratchFolder() {
  const folder = mkdtempSync(join(tmpdir(), 'haazir-test-'));
  atEnd(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

export async function onServer(statement, url = SERVER) {
  const client = new Client(url);
  await client.connect();
  return (await client.query(statement).finally(() => client.end())).rows;
}

/** The settings that name a new, empty database. */
export async function emptyDatabase(kind = SERVER ? 'postgresql' : 'embedded') {
  const DATA_DIR = scratchFolder();
  if (kind === 'embedded') {
    cpSync(process.env.TEST_CLUSTER, join(DATA_DIR, 'database'), { recursive: true });
    return { DATA_DIR };
  }
  const name = `haazir_test_${randomUUID().replaceAll('-', '')}`;
  await onServer(`create database ${name}`);
  atEnd(() => onServer(`drop database ${name} with (force)`));
  return { DATA_DIR, DATABASE_URL: Object.assign(new URL(SERVER), { pathname: name }).href };
}
