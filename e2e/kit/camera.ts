import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { chromium } from '@playwright/test';
import { PNG } from 'pngjs';
import { LAUNCH } from './browser';

// The decoder misses an odd still frame, so the picture moves a little, as it would in a hand.
const POSES = [
  [1, 0],
  [0.94, 0.04],
  [1.05, -0.03],
  [0.9, 0.08],
  [0.97, -0.07],
];

function frame(picture, { width, height, side }, [scale, tilt]) {
  const grey = Buffer.alloc(width * height, 200);
  const step = picture.width / (side * scale);
  const sample = (x, y) => {
    const [dx, dy] = [(x - width / 2) * step, (y - height / 2) * step];
    const column = Math.floor(picture.width / 2 + dx * Math.cos(tilt) - dy * Math.sin(tilt));
    const row = Math.floor(picture.height / 2 + dx * Math.sin(tilt) + dy * Math.cos(tilt));
    return column >= 0 && row >= 0 && column < picture.width && row < picture.height
      ? picture.data[4 * (row * picture.width + column)]
      : 200;
  };
  const reach = Math.min(Math.ceil(side * 0.7), height / 2);
  for (let y = height / 2 - reach; y < height / 2 + reach; y++) {
    for (let x = width / 2 - reach; x < width / 2 + reach; x++) {
      // A sensor's pixel averages the light that falls on it.
      grey[y * width + x] =
        (sample(x, y) + sample(x + 0.5, y) + sample(x, y + 0.5) + sample(x + 0.5, y + 0.5)) / 4;
    }
  }
  return Buffer.concat([Buffer.from('FRAME\n'), grey, Buffer.alloc((width * height) / 2, 128)]);
}

/** A browser whose camera sees this PNG, `side` pixels wide, in the middle of its feed. */
export async function browserSeeing(own, png, feed = { width: 640, height: 480, side: 330 }) {
  const picture = PNG.sync.read(png);
  const file = join(own.folder(), 'camera.y4m');
  const header = Buffer.from(`YUV4MPEG2 W${feed.width} H${feed.height} F10:1 Ip A1:1 C420jpeg\n`);
  writeFileSync(file, Buffer.concat([header, ...POSES.map((pose) => frame(picture, feed, pose))]));
  const browser = await chromium.launch({
    ...LAUNCH,
    args: [...LAUNCH.args, `--use-file-for-fake-video-capture=${file}`],
  });
  own.atEnd(() => browser.close());
  return browser;
}

export const qrOf = (session) => Buffer.from(session.qrImageBase64.split(',')[1], 'base64');
