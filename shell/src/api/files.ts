import type { Host } from '../../sdk';
import { clearLoginOf } from '../auth/stored-login';
import { pauseWhenBusy } from './busy';
import { saveFile } from '../../sdk/save-file';

/** A file may take as long as it needs, so long as bytes move. The largest import is worked on for less than this. */
const SILENCE_MS = 120_000;
const BUSY_TRIES = 4;

function fileNameOf(disposition: string): string {
  const extended = /filename\*=UTF-8''([^;]+)/.exec(disposition)?.[1];
  return extended
    ? decodeURIComponent(extended)
    : (/filename="([^"]+)"/.exec(disposition)?.[1] ?? 'download');
}

/** Files go over REST. By XMLHttpRequest, because fetch cannot report an upload's progress. */
export function fileTransfers(
  gateway: string,
  token: string | undefined,
): Pick<Host, 'download' | 'readFile' | 'upload'> {
  async function send(
    path: string,
    body?: Blob,
    onProgress?: (share: number) => void,
    triesLeft = BUSY_TRIES,
  ): Promise<XMLHttpRequest> {
    // The token goes to the gateway and nowhere else, whatever a remote passes.
    if (!/^\/\w/.test(path)) throw new Error(`${path} is not a gateway path`);
    const request = new XMLHttpRequest();
    let timer: ReturnType<typeof setTimeout> | undefined;
    await new Promise((resolve, reject) => {
      function stillMoving() {
        clearTimeout(timer);
        timer = setTimeout(() => {
          request.abort();
          reject(Object.assign(new Error('The gateway did not answer in time'), { name: 'TimeoutError' }));
        }, SILENCE_MS);
      }
      request.open(body ? 'POST' : 'GET', gateway + path);
      request.setRequestHeader('authorization', `Bearer ${token}`);
      request.upload.onprogress = ({ loaded, total }) => {
        stillMoving();
        onProgress?.(loaded / total);
      };
      Object.assign(request, {
        responseType: 'blob',
        onprogress: stillMoving,
        onload: resolve,
        onerror: () => reject(new Error('The gateway did not answer')),
      });
      stillMoving();
      request.send(body);
    }).finally(() => clearTimeout(timer));
    if (request.status < 300) return request;
    if (request.status === 401) clearLoginOf(token);
    const answer = JSON.parse(await (request.response as Blob).text()) as { error: string; code: string };
    const { error, code } = answer;
    if (code === 'BUSY' && triesLeft > 1) {
      await pauseWhenBusy(request.getResponseHeader('retry-after'));
      return send(path, body, onProgress, triesLeft - 1);
    }
    throw Object.assign(
      new Error(error),
      request.status < 500 && { userErrors: [{ code, message: error }], answer },
    );
  }

  return {
    async download(path, fields) {
      const request = await send(
        path,
        fields && new Blob([JSON.stringify(fields)], { type: 'application/json' }),
      );
      saveFile(request.response as Blob, fileNameOf(request.getResponseHeader('content-disposition') ?? ''));
    },
    readFile: async (path) => (await send(path)).response as Blob,
    async upload(path, file, onProgress) {
      const request = await send(path, new Blob([file], { type: 'application/octet-stream' }), onProgress);
      return JSON.parse(await (request.response as Blob).text()) as unknown;
    },
  };
}
