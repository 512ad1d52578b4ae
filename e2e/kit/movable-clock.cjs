// Preloaded into a server under test, so that the test can move its clock. Time goes on passing from there.

const RealDate = Date;
let offset = Number(process.env.TEST_CLOCK_OFFSET ?? 0);
const now = () => RealDate.now() + offset;

globalThis.Date = new Proxy(RealDate, {
  construct: (target, args) => new target(...(args.length > 0 ? args : [now()])),
  get: (target, key) => (key === 'now' ? now : target[key]),
});

process.on('message', (message) => {
  offset = message.offset;
  process.send('moved');
});
process.channel?.unref();
