import Bowser from 'bowser';
import type { Context } from '../core/context';

/** Such as "Chrome on Android". Only this is kept of what a browser says about itself. */
export function deviceNameOf({ userAgent }: Context): string | null {
  if (!userAgent) return null;
  const { browser, os } = Bowser.parse(userAgent.slice(0, 400));
  return [browser.name?.slice(0, 40), os.name].filter(Boolean).join(' on ') || null;
}
