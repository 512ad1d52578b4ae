const CANNOT_START = 'Failed to start camera. Please check permissions.';

export const CAMERA_FAULTS = {
  insecure: 'The camera works only on a secure (HTTPS) page, and this one is not.',
  missing: 'No camera was found on this device.',
  denied: `${CANNOT_START} This site is not allowed to use it.`,
  busy: `${CANNOT_START} Another app may be using it.`,
  hanging: 'The camera is not answering. Allow it if you are being asked.',
  unknown: CANNOT_START,
  unloaded: 'Failed to initialize scanner.',
};

export type CameraFault = keyof typeof CAMERA_FAULTS;

/** html5-qrcode throws strings, with the browser's own error named inside. */
export function faultOf(thrown: unknown): CameraFault {
  const text = String(thrown);
  if (/NotAllowed|Permission|Security/.test(text)) return 'denied';
  if (/NotFound|Overconstrained/.test(text)) return 'missing';
  return /NotReadable|Abort/.test(text) ? 'busy' : 'unknown';
}
