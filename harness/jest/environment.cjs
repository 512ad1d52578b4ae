// Runs a test file among the worker's own globals, where the modules of runtime.cjs live, and then puts them back.

const hooks = require('node:async_hooks');
const modules = require('node:module');

/**
 * @typedef {object} Environment
 * @property {typeof globalThis} global
 * @property {object} moduleMocker
 * @property {object} fakeTimersModern
 * @property {() => Promise<void>} teardown
 * @typedef {{ projectConfig: object }} Settings
 */

const ofJest = modules.createRequire(require.resolve('jest'));
/** @type {{ TestEnvironment: new (settings: Settings, context: object) => Environment }} */
const { TestEnvironment } = ofJest('jest-environment-node');
/** @type {{ ModuleMocker: new (global: object) => object }} */
const { ModuleMocker } = ofJest('jest-mock');
/** @type {{ ModernFakeTimers: new (options: { config: object, global: object }) => object }} */
const { ModernFakeTimers } = ofJest('@jest/fake-timers');

// Jest makes a store for each file, and every store that stays enabled slows every promise of the files after it.
/** @type {Set<hooks.AsyncLocalStorage<unknown>>} */
const stores = new Set();
hooks.AsyncLocalStorage.prototype.run = new Proxy(hooks.AsyncLocalStorage.prototype.run, {
  apply(run, store, given) {
    stores.add(store);
    return Reflect.apply(run, store, given);
  },
});

/** @param {Settings} settings @param {object} context */
module.exports = function (settings, context) {
  const environment = new TestEnvironment(settings, context);
  const { console } = globalThis;
  const { exit, exitCode } = process;
  const variables = { ...process.env };
  const teardown = environment.teardown.bind(environment);

  return Object.assign(environment, {
    global: globalThis,
    moduleMocker: new ModuleMocker(globalThis),
    fakeTimersModern: new ModernFakeTimers({ config: settings.projectConfig, global: globalThis }),
    async teardown() {
      await teardown();
      for (const store of stores) store.disable();
      stores.clear();
      Object.assign(globalThis, { console });
      Object.assign(process, { exit, exitCode });
      for (const name of Object.keys(process.env)) if (!(name in variables)) delete process.env[name];
      Object.assign(process.env, variables);
      // Jest keeps a file's tests, handlers and deadline under these.
      for (const symbol of Object.getOwnPropertySymbols(globalThis))
        if (/^[A-Z_]+$/.test(String(symbol.description))) Reflect.deleteProperty(globalThis, symbol);
    },
  });
};
