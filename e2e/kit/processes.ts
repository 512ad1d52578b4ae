import { execFile, fork } from 'node:child_process';
import { once } from 'node:events';
import { resolve } from 'node:path';
import { scratch } from '../../harness/scratch';
import { migratedDatabase } from '../../harness/test-databases';

const NODE_FLAGS = [
  // In a process that lives for seconds, only the hottest code is worth optimising, and little is worth collecting.
  '--liftoff-only',
  ...(process.version.startsWith('v20.') ? ['--interrupt-budget=1500000'] : []),
  '--initial-old-space-size=256',
  '--no-flush-bytecode',
  // `serve` sets this as it starts, and V8 refuses a code cache that was made under other flags.
  '--heap-growing-percent=50',
  ...['e2e/kit/code-cache', 'e2e/kit/faults', 'gateway/test/kit/remembered-argon2'].flatMap((name) => [
    '--require',
    resolve(`${name}.cjs`),
  ]),
];

export const BIN = resolve('bin/haazir.js');

/** Starts real `haazir` processes and scratch folders, and takes them all away in `end`. */
export function processes(bin = BIN) {
  const own = scratch();
  // Nothing from the caller's own settings, least of all a real DATABASE_URL.
  const environment = (settings) => ({
    PATH: process.env.PATH,
    TEST_CODE_CACHE: process.env.TEST_CODE_CACHE,
    HOME: own.folder(),
    PORT: '0',
    ...settings,
  });

  function stopper(child) {
    const exited = once(child, 'exit');
    const stop = async (signal = 'SIGTERM') => {
      child.kill(signal);
      return (await exited)[0];
    };
    own.atEnd(() => stop('SIGKILL'));
    return stop;
  }

  async function serve(args, settings) {
    const child = fork(bin, args, {
      env: environment(settings),
      execArgv: [...NODE_FLAGS, '--require', resolve('e2e/kit/movable-clock.cjs')],
      silent: true,
    });
    const stop = stopper(child);
    const output = { stdout: '', stderr: '' };
    const url = await new Promise((ready, fail) => {
      for (const stream of ['stdout', 'stderr']) child[stream].on('data', (text) => (output[stream] += text));
      child.stdout.on('data', function watch() {
        const address = /ready at ([^\s"]+)/.exec(output.stdout)?.[1];
        if (!address) return;
        child.stdout.off('data', watch);
        ready(address);
      });
      child.on('exit', () => fail(new Error(`haazir stopped: ${output.stderr}`)));
    });

    let offset = Number(settings?.TEST_CLOCK_OFFSET ?? 0);
    const now = () => Date.now() + offset;
    async function advance(milliseconds) {
      child.send({ offset: (offset += milliseconds) });
      await once(child, 'message');
    }
    return {
      url,
      output,
      stop,
      exited: once(child, 'exit').then(([code]) => code),
      settings,
      now,
      advance,
      /** The same server again, on the same port, data and clock. */
      again: () => serve(args, { ...settings, PORT: new URL(url).port, TEST_CLOCK_OFFSET: String(offset) }),
    };
  }

  const run = (args, settings = {}, input = '') =>
    new Promise((done) => {
      const child = execFile(
        process.execPath,
        [...NODE_FLAGS, bin, ...args],
        { env: environment(settings) },
        (error, stdout, stderr) =>
          done({ code: error?.code ?? 0, signal: error?.signal ?? undefined, stdout, stderr }),
      );
      child.stdin.end(input);
    });

  return {
    ...own,
    stopper,
    serve,
    run,
    /** A gateway with a database of its own. Unless a kind is named, it is the one that is quicker to start. */
    gateway: async (settings = {}, kind?) =>
      serve([], { ...(await migratedDatabase(own, kind)), ...settings }),
  };
}
