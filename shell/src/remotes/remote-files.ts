// Used by the small scripts that run before the app, so it must not import React.
import type { RemoteName, Role } from '@haazir/schema';

export const REMOTES: Record<Role, RemoteName> = {
  student: 'mf-student',
  professor: 'mf-professor',
  college_admin: 'mf-admin',
};

interface Manifest {
  metaData: { remoteEntry: { name: string } };
  exposes: { assets: Record<'js' | 'css', { sync: string[] }> }[];
}

/** Has the browser fetch what a remote needs for its first page, without running it. */
export async function warmRemote(
  manifestUrl: string,
  answer: Response,
  rel: 'preload' | 'prefetch',
): Promise<void> {
  const { metaData, exposes } = (await answer.json()) as Manifest;
  for (const file of [
    metaData.remoteEntry.name,
    ...exposes.flatMap(({ assets }) => [...assets.js.sync, ...assets.css.sync]),
  ]) {
    const link = {
      rel,
      as: file.endsWith('.css') ? 'style' : 'script',
      href: new URL(file, manifestUrl).href,
    };
    document.head.append(Object.assign(document.createElement('link'), link));
  }
}
