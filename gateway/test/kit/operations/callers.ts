// Who calls, and what each may expect. Importing this starts a gateway for the file.
import { shared } from '../gateway';
import { mailServer } from '../mail-server';
import { makeWorld } from '../world';
import { receiver } from '../receiver';

const options = { settings: { WEBHOOK_ALLOW_PRIVATE: 'true' } };
export let outside;
beforeAll(async () => {
  outside = await receiver();
  Object.assign(options.settings, { SMTP_URL: (await mailServer()).url, PUSH_ORIGINS: outside.url });
});
export const haazir = shared(options);
export let w;
export const renewWorld = async () => void (w = await makeWorld(haazir));
beforeAll(renewWorld);

export const CALLERS = [
  'nobody',
  'student',
  'otherStudent',
  'professor',
  'otherProfessor',
  'coTeacher',
  'admin',
  'otherAdmin',
  'waitingAdmin',
];

/** What each caller gets. Whoever is not named is forbidden, or unauthenticated if they are nobody. */
export const all = (outcome, callers) => Object.fromEntries(callers.map((caller) => [caller, outcome]));
export const other = (role) => `other${role[0].toUpperCase()}${role.slice(1)}`;
export const any = (role) => all('ok', [role, other(role), ...(role === 'professor' ? ['coTeacher'] : [])]);
export const own = (role, outsider = 'not found') => ({ ...any(role), [other(role)]: outsider });
export const STAFF = { ...own('professor'), ...own('admin') };
export const LEADS = { ...STAFF, coTeacher: 'forbidden' };
export const PUBLIC = all('ok', CALLERS);
export const SIGNED_IN = all('ok', CALLERS.slice(1));
export const WORKING = { ...any('student'), ...any('professor'), ...any('admin') };
