import jsQR from 'jsqr';
import { PNG } from 'pngjs';

export function readQr(dataUrl) {
  const { data, width, height } = PNG.sync.read(
    Buffer.from(dataUrl.replace('data:image/png;base64,', ''), 'base64'),
  );
  const { data: text, version } = jsQR(new Uint8ClampedArray(data), width, height);
  return { text, modules: 17 + 4 * version, width, corner: [...data.subarray(0, 4)] };
}
