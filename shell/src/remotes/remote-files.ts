// Used by the small scripts that run before the app, so it must not import React.
import type { RemoteName, Role } from '@haazir/schema';

export const REMOTES: Record<Role, RemoteName> = {
  student: 'mf-student',
  professor: 'mf-professor',
  college_admin: 'mf-admin',
};

type Loading = 'sync' | 'async';

export interface Manifest {
  metaData: { remoteEntry: { name: string } };
  exposes: { assets: Record<'js' | 'css', Record<Loading, string[]>> }[];
}

/** The addresses of a remote's files: `sync` ones for its first page, and `async` ones for the others. */
export function filesOf(manifestUrl: string, { metaData, exposes }: Manifest, loadings: Loading[]): string[] {
  const files = exposes.flatMap(({ assets }) =>
    loadings.flatMap((when) => [...assets.js[when], ...assets.css[when]]),
  );
  return [metaData.remoteEntry.name, ...files].map((file) => new URL(file, manifestUrl).href);
}

/** Has the browser fetch what a remote needs for its first page, without running it. */
export async function warmRemote(
  manifestUrl: string,
  answer: Response,
  rel: 'preload' | 'prefetch',
): Promise<void> {
  for (const href of filesOf(manifestUrl, (await answer.json()) as Manifest, ['sync'])) {
    const link = { rel, as: href.endsWith('.css') ? 'style' : 'script', href };
    document.head.append(Object.assign(document.createElement('link'), link));
  }
}
