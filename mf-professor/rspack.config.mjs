import { remoteConfig } from '@haazir/shell/sdk/build';

export default remoteConfig('mf-professor', import.meta.dirname);
