// Runs while the app's own bundle is still on its way, and has the signed-in role's remote fetched alongside it.
import { HOME_PATHS } from '@haazir/schema';
import { readLogin } from './auth/stored-login';
import { fetchConfig } from './config/fetch-config';
import { fetchOnce } from './config/fetch-once';
import { REMOTES, warmRemote } from './remotes/remote-files';

async function preloadRemote(): Promise<void> {
  const user = readLogin()?.user;
  if (!user || ![HOME_PATHS[user.role], '/dashboard'].some((path) => location.pathname.startsWith(path)))
    return;
  const manifestUrl = new URL((await fetchConfig()).remotes[REMOTES[user.role]], location.origin).href;
  await warmRemote(manifestUrl, await fetchOnce(manifestUrl), 'preload');
}

// The app meets the same failure, and explains it.
preloadRemote().catch(() => undefined);
