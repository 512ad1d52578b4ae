const { join } = require('node:path');
const { processes } = require('./processes');

/** Starts and stops one gateway, which leaves the code cache for all the others. It lasts for this run alone. */
module.exports = async function makeCodeCache() {
  const own = processes();
  process.env.TEST_CODE_CACHE = join(own.folder(), 'code');
  await (await own.gateway()).stop();
  return () => own.end();
};
