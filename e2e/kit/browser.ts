import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';

function findBrowser() {
  const names = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable'];
  const onPath = names.flatMap((name) =>
    process.env.PATH.split(delimiter).map((folder) => join(folder, name)),
  );
  const found = process.env.CHROME_PATH ?? onPath.find((path) => existsSync(path));
  if (!found)
    throw new Error('The browser tests need Chrome or Chromium on PATH, or its path in CHROME_PATH.');
  return found;
}

export const FAKE_CAMERA = ['--use-fake-ui-for-media-stream', '--use-fake-device-for-media-stream'];

// haazir.test is this machine under a name that browsers do not count as secure.
export const LAUNCH = {
  executablePath: findBrowser(),
  args: [...FAKE_CAMERA, '--host-resolver-rules=MAP haazir.test 127.0.0.1'],
};
