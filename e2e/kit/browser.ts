import { findBrowser } from '../../harness/find-browser';

const FAKE_CAMERA = ['--use-fake-ui-for-media-stream', '--use-fake-device-for-media-stream'];

// haazir.test is this machine under a name that browsers do not count as secure.
export const LAUNCH = {
  executablePath: findBrowser(),
  args: [...FAKE_CAMERA, '--disable-gpu', '--host-resolver-rules=MAP haazir.test 127.0.0.1'],
};
