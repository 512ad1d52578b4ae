import type { Html5Qrcode } from 'html5-qrcode';
import { type CameraFault, faultOf } from './camera-fault';
import { readFromAfar } from './far-reader';

const FRAMES_A_SECOND = 10;
const SCAN_BOX = 250;
const SHARP = { width: { ideal: 1080 }, height: { ideal: 1080 }, aspectRatio: { ideal: 1 } };
const PATIENCE_MS = 10_000;

interface CameraListeners {
  onStarted: (track: MediaStreamTrack | undefined) => void;
  onFault: (fault: CameraFault) => void;
  onScan: (text: string) => void;
}

let opened = 0;

function scanBox(width: number, height: number) {
  const side = Math.max(50, Math.min(SCAN_BOX, width, height));
  return { width: side, height: side };
}

/**
 * Shows a camera in `parent`, the rear one unless another is named, and reads QRs from it. Returns the way to close
 * it, which may be called at any moment: a camera that is still starting is stopped as soon as it arrives.
 */
export function openCamera(
  parent: HTMLElement,
  cameraId: string | undefined,
  { onStarted, onFault, onScan }: CameraListeners,
): () => void {
  // An element for each opening, so that one that is closing never shares it with the next.
  const element = Object.assign(document.createElement('div'), { id: `viewfinder-${++opened}` });
  parent.append(element);
  let closed = false;
  let stopFarReader: (() => void) | undefined;
  const patience = setTimeout(() => onFault('hanging'), PATIENCE_MS);
  const fail = (fault: CameraFault) => void (closed || onFault(fault));

  async function start(): Promise<Html5Qrcode | undefined> {
    if (!isSecureContext) return fail('insecure');
    if (!('mediaDevices' in navigator)) return fail('missing');
    const library = await import('html5-qrcode').catch(() => fail('unloaded'));
    if (!library || closed) return undefined;

    const formatsToSupport = [library.Html5QrcodeSupportedFormats.QR_CODE];
    const scanner = new library.Html5Qrcode(element.id, { formatsToSupport, verbose: false });
    const which = cameraId ? { deviceId: { exact: cameraId } } : { facingMode: 'environment' };
    // The square shape is asked for with the size. The library's own setting for it would drop the size.
    const settings = { fps: FRAMES_A_SECOND, qrbox: scanBox, videoConstraints: { ...which, ...SHARP } };
    try {
      await scanner.start(which, settings, (text) => void (closed || onScan(text)), undefined);
    } catch (thrown) {
      return fail(faultOf(thrown));
    }
    const video = element.querySelector('video');
    if (closed || !video) return scanner;
    stopFarReader = readFromAfar(video, onScan);
    onStarted((video.srcObject as MediaStream | null)?.getVideoTracks()[0]);
    return scanner;
  }

  const started = start().finally(() => clearTimeout(patience));

  return () => {
    closed = true;
    clearTimeout(patience);
    stopFarReader?.();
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
