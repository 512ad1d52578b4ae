import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';

export function findBrowser(): string {
  const folders = process.env.PATH?.split(delimiter) ?? [];
  // The headless shell is the same engine, and a quarter quicker.
  const onPath = [
    'chromium-headless-shell',
    'chromium',
    'chromium-browser',
    'google-chrome',
    'google-chrome-stable',
  ].flatMap((name) => folders.map((folder) => join(folder, name)));
  const found = process.env.CHROME_PATH ?? onPath.find((path) => existsSync(path));
  if (!found) throw new Error('This needs Chrome or Chromium on PATH, or its path in CHROME_PATH.');
  return found;
}
