export default () => globalThis.scratchOfRun.end();
