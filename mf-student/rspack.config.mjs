import { remoteConfig } from '@haazir/shell/sdk/build';

export default remoteConfig('mf-student', import.meta.dirname);
