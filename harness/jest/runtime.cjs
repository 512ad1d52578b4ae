// Loads the gateway and its libraries once for each worker, with Node's own `require`. Jest would load them for each
// test file, and V8 would optimise them all over again. Tests and their kit are still loaded anew for each file.

const modules = require('node:module');
const path = require('node:path');

/**
 * @typedef {{ transform(file: string, options: object): { code: string, sourceMapPath: string | null } }} Transformer
 * @typedef {[object, object, object, Transformer, object, object, string, object]} Given
 */

/** @type {{ default: new (...given: Given) => { requireModuleOrMock(from: string, name: string): unknown } }} */
const { default: Runtime } = modules.createRequire(require.resolve('jest'))('jest-runtime');

const FOR_EACH_FILE = [path.join(__dirname, '../../gateway/test/'), `${path.sep}jest-circus${path.sep}`];
/** @type {Map<string, string>} */
const sourceMaps = new Map();

module.exports = class extends Runtime {
  /** @param {Given} given */
  constructor(...given) {
    super(...given);
    const [, , , transformer, , coverage] = given;
    for (const file of Object.keys(require.cache))
      if (FOR_EACH_FILE.some((folder) => file.includes(folder))) delete require.cache[file];
    require.extensions['.ts'] = (loading, file) => {
      const { code, sourceMapPath } = transformer.transform(file, { ...coverage, supportsStaticESM: false });
      if (sourceMapPath) sourceMaps.set(file, sourceMapPath);
      /** @type {NodeJS.Module & { _compile(code: string, file: string): void }} */ (loading)._compile(
        code,
        file,
      );
    };
  }

  /** @param {string} from @param {string} [name] @returns {unknown} */
  requireModule(from, name = from) {
    const { jest } = /** @type {{ jest: object }} */ (this.requireModuleOrMock(from, '@jest/globals'));
    Object.assign(globalThis, { jest });
    return modules.createRequire(from)(name);
  }

  /** @param {string} from @param {string} [name] @returns {unknown} */
  requireInternalModule(from, name = from) {
    return modules.createRequire(from)(name);
  }

  getSourceMaps() {
    return sourceMaps;
  }
};
