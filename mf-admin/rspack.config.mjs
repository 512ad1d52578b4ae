import { remoteConfig } from '@haazir/shell/sdk/build';

export default remoteConfig('mf-admin', import.meta.dirname);
