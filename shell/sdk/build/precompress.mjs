import { brotliCompressSync, gzipSync } from 'node:zlib';
import { rspack } from '@rspack/core';

/**
 * Writes a .br and a .gz beside each hashed asset, so that no server compresses them again.
 * @type {import('@rspack/core').RspackPluginFunction}
 */
export function precompress(compiler) {
  compiler.hooks.thisCompilation.tap('precompress', (compilation) => {
    const stage = rspack.Compilation.PROCESS_ASSETS_STAGE_OPTIMIZE_TRANSFER;
    compilation.hooks.processAssets.tap({ name: 'precompress', stage }, () => {
      for (const { name, source } of compilation.getAssets()) {
        if (!/^assets\/.*\.(js|css|svg)$/.test(name)) continue;
        const content = source.buffer();
        compilation.emitAsset(`${name}.br`, new rspack.sources.RawSource(brotliCompressSync(content)));
        compilation.emitAsset(`${name}.gz`, new rspack.sources.RawSource(gzipSync(content, { level: 9 })));
      }
    });
  });
}
