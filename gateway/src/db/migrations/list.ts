import { Core } from './0001-core';

/** In order. A released migration is never edited or renamed: its name is stored in databases and backups. */
export const MIGRATIONS = [{ name: '0001-core', class: Core }];
