// Preloaded into a process under test, which would spend a third of its start finding and compiling modules. The first
// process of a run writes the file that TEST_CODE_CACHE names as it exits, and the others read it.
const { existsSync, readFileSync, writeFileSync } = require('node:fs');
const Module = require('node:module');
const { deserialize, serialize } = require('node:v8');
const { Script } = require('node:vm');

const file = process.env.TEST_CODE_CACHE;
const isFirst = !existsSync(file);
const { paths, code } = isFirst ? { paths: new Map(), code: new Map() } : deserialize(readFileSync(file));
const scripts = new Map();

const { _resolveFilename: resolve } = Module;
Module._resolveFilename = function (name, parent, isMain, options) {
  if (options || !parent) return resolve.call(this, name, parent, isMain, options);
  const key = `${parent.path}\0${name}`;
  if (!paths.has(key)) paths.set(key, resolve.call(this, name, parent, isMain));
  return paths.get(key);
};

const { _compile: compile } = Module.prototype;
Module.prototype._compile = function (source, filename, format) {
  // A cached script can be no ES module, and can import none.
  const isPlain = isFirst
    ? format !== 'module' && !/^(#!|import |export )|(?<!{|typeof |\| )\bimport\(/m.test(source)
    : code.has(filename);
  if (!isPlain) return compile.call(this, source, filename, format);
  const script = new Script(Module.wrap(source), { filename, cachedData: code.get(filename) });
  if (isFirst) scripts.set(filename, script);
  const load = Object.assign((name) => this.require(name), require, {
    resolve: (name, options) => Module._resolveFilename(name, this, false, options),
  });
  return script.runInThisContext().call(this.exports, this.exports, load, this, filename, this.path);
};

// By now the cache holds the functions that have run, too, which V8 compiles only when they are first called.
if (isFirst)
  process.on('exit', () => {
    for (const [filename, script] of scripts) code.set(filename, script.createCachedData());
    writeFileSync(file, serialize({ paths, code }));
  });
