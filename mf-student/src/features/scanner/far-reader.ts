// html5-qrcode decodes only as many pixels as its scan box has, so it needs a QR that nearly fills it. From the
// back of a hall the QR is a speck. This second pass reads the same video at full resolution, in a worker.

const DECODER = new URL('jsqr/dist/jsQR.js', import.meta.url);
const REST_MS = 150;

// Written as text, because a remote on another origin can start a worker only from a blob.
const WORKER = `
  importScripts(${JSON.stringify(DECODER.href)});
  onmessage = ({ data: { data, width, height } }) =>
    postMessage(jsQR(data, width, height, { inversionAttempts: 'dontInvert' })?.data);
`;

/** The shares of the frame that are read in turn. The middle is enlarged, which helps with the very smallest QRs. */
const VIEWS = [1, 0.4];

function grab(video: HTMLVideoElement, canvas: HTMLCanvasElement, share: number): ImageData | undefined {
  const { videoWidth: width, videoHeight: height } = video;
  const context = canvas.getContext('2d', { willReadFrequently: true });
  if (!context || width === 0) return undefined;
  Object.assign(canvas, { width, height });
  const margin = (1 - share) / 2;
  context.drawImage(
    video,
    width * margin,
    height * margin,
    width * share,
    height * share,
    0,
    0,
    width,
    height,
  );
  return context.getImageData(0, 0, width, height);
}

/** Reads one frame at a time until stopped. If the worker cannot load, the viewfinder's own reader carries on alone. */
export function readFromAfar(video: HTMLVideoElement, onScan: (text: string) => void): () => void {
  const source = URL.createObjectURL(new Blob([WORKER], { type: 'text/javascript' }));
  const worker = new Worker(source);
  const canvas = document.createElement('canvas');
  let turn = 0;
  let timer: ReturnType<typeof setTimeout> | undefined;

  function sendFrame() {
    const frame = grab(video, canvas, VIEWS[turn++ % VIEWS.length] ?? 1);
    if (frame)
      worker.postMessage({ data: frame.data, width: frame.width, height: frame.height }, [frame.data.buffer]);
    else timer = setTimeout(sendFrame, REST_MS);
  }
  worker.onmessage = ({ data: text }: MessageEvent<string | undefined>) => {
    timer = setTimeout(sendFrame, REST_MS);
    if (text) onScan(text);
  };
  sendFrame();

  return () => {
    clearTimeout(timer);
    worker.terminate();
    URL.revokeObjectURL(source);
  };
}
