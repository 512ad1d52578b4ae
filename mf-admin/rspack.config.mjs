import { remoteConfig } from '@haazir/shell/sdk/build';

const config = remoteConfig('mf-admin', import.meta.dirname);

// Its many pages have small parts in common, which each page's chunk would otherwise repeat.
const common = {
  test: /[\\/](shell|schema|mf-admin|lucide-react)[\\/]/,
  // Styles stay with their pages, since their order matters.
  type: /^javascript/,
  minChunks: 2,
  name: 'common',
  enforce: true,
};

export default {
  ...config,
  optimization: { ...config.optimization, splitChunks: { cacheGroups: { common } } },
};
