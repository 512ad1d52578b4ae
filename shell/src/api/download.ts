import { clearLoginOf } from '../auth/stored-login';

function fileNameOf(disposition: string): string {
  const extended = /filename\*=UTF-8''([^;]+)/.exec(disposition)?.[1];
  return extended
    ? decodeURIComponent(extended)
    : (/filename="([^"]+)"/.exec(disposition)?.[1] ?? 'download');
}

export async function download(gateway: string, token: string | undefined, path: string): Promise<void> {
  // The token goes to the gateway and nowhere else, whatever a remote passes.
  if (!/^\/\w/.test(path)) throw new Error(`${path} is not a gateway path`);
  const response = await fetch(gateway + path, { headers: { authorization: `Bearer ${token}` } });
  if (response.status === 401) clearLoginOf(token);
  if (!response.ok) throw new Error(`The download answered ${response.status}`);

  const href = URL.createObjectURL(await response.blob());
  const fileName = fileNameOf(response.headers.get('content-disposition') ?? '');
  Object.assign(document.createElement('a'), { href, download: fileName }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
