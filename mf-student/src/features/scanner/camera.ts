import type { Html5Qrcode } from 'html5-qrcode';
import { type CameraFault, faultOf } from './camera-fault';

const FRAMES_A_SECOND = 10;
const SCAN_BOX = 250;
const PATIENCE_MS = 10_000;

export interface CameraListeners {
  onStarted: () => void;
  onFault: (fault: CameraFault) => void;
  onScan: (text: string) => void;
}

let opened = 0;

function scanBox(width: number, height: number) {
  const side = Math.max(50, Math.min(SCAN_BOX, width, height));
  return { width: side, height: side };
}

/**
 * Shows the rear camera in `parent` and reads QRs from it. Returns the way to close it, which may be called at any
 * moment: a camera that is still starting is stopped as soon as it arrives.
 */
export function openCamera(parent: HTMLElement, { onStarted, onFault, onScan }: CameraListeners): () => void {
  // An element for each opening, so that one that is closing never shares it with the next.
  const element = Object.assign(document.createElement('div'), { id: `viewfinder-${++opened}` });
  parent.append(element);
  let closed = false;
  const patience = setTimeout(() => onFault('hanging'), PATIENCE_MS);
  const fail = (fault: CameraFault) => void (closed || onFault(fault));

  async function start(): Promise<Html5Qrcode | undefined> {
    if (!isSecureContext) return fail('insecure');
    if (!('mediaDevices' in navigator)) return fail('missing');
    const library = await import('html5-qrcode').catch(() => fail('unloaded'));
    if (!library || closed) return undefined;

    const formatsToSupport = [library.Html5QrcodeSupportedFormats.QR_CODE];
    const scanner = new library.Html5Qrcode(element.id, { formatsToSupport, verbose: false });
    const settings = { fps: FRAMES_A_SECOND, qrbox: scanBox, aspectRatio: 1 };
    try {
      await scanner.start(
        { facingMode: 'environment' },
        settings,
        (text) => void (closed || onScan(text)),
        undefined,
      );
    } catch (thrown) {
      return fail(faultOf(thrown));
    }
    if (!closed) onStarted();
    return scanner;
  }

  const started = start().finally(() => clearTimeout(patience));

  return () => {
    closed = true;
    clearTimeout(patience);
    element.hidden = true;
    void started.then(async (scanner) => {
      const video = element.querySelector('video');
      // Taking the video away before it has begun to play makes the library throw, outside any promise of ours.
      await Promise.race([
        video?.play().catch(() => undefined),
        new Promise((resume) => setTimeout(resume, 1000)),
      ]);
      await scanner?.stop();
      element.remove();
    });
  };
}
