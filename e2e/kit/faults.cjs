// Preloaded into a process under test, to give it a fault at an exact point.
const fs = require('node:fs');
const { Client } = require('pg');

const { TEST_DIE_AT: statement, TEST_DISK_FAULT: flag, DATA_DIR } = process.env;

// kill -9, as it is about to run a statement that matches, in its text or its values.
if (statement) {
  const { query } = Client.prototype;
  Client.prototype.query = function (given, ...rest) {
    const sent = `${given.text ?? given} ${given.values ?? ''}`;
    if (new RegExp(statement, 'i').test(sent)) process.kill(process.pid, 'SIGKILL');
    return query.call(this, given, ...rest);
  };
}

// While the flag file exists, writing in DATA_DIR fails with the code that it holds, as the system call would.
if (flag) {
  const { fsyncSync, openSync, writeFileSync, writeSync } = fs;
  const inside = new Set();
  const fail = (codes) => {
    const code = fs.existsSync(flag) && fs.readFileSync(flag, 'utf8');
    const words = {
      ENOSPC: 'no space left on device',
      EROFS: 'read-only file system',
      EIO: 'i/o error',
      EPERM: 'operation not permitted',
    };
    if (codes.includes(code)) throw Object.assign(new Error(`${code}: ${words[code]}`), { code });
  };
  fs.openSync = (path, mode = 'r', ...rest) => {
    const isInside = String(path).startsWith(DATA_DIR);
    if (isInside && mode !== 'r' && mode !== 0) fail(['EROFS']);
    const descriptor = openSync(path, mode, ...rest);
    inside[isInside ? 'add' : 'delete'](descriptor);
    return descriptor;
  };
  fs.writeFileSync = (path, ...rest) => {
    if (String(path).startsWith(DATA_DIR)) fail(['ENOSPC', 'EROFS']);
    return writeFileSync(path, ...rest);
  };
  // EPERM is how Windows answers for a directory.
  fs.fsyncSync = (descriptor) => {
    if (inside.has(descriptor)) fail(fs.fstatSync(descriptor).isDirectory() ? ['EPERM'] : ['EIO']);
    return fsyncSync(descriptor);
  };
  fs.writeSync = (descriptor, ...rest) => {
    if (inside.has(descriptor)) fail(['ENOSPC', 'EROFS']);
    return writeSync(descriptor, ...rest);
  };
}
