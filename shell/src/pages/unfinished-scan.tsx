import { useSearchParams } from 'react-router';
import { Banner } from '../../ui';
import { CHECK_IN_PATH } from '../auth/return-address';

/** For a student whom the QR's link sent here, and who may think that the scan was enough. */
export function UnfinishedScan() {
  const [params] = useSearchParams();
  if (!params.get('next')?.startsWith(CHECK_IN_PATH)) return null;
  return <Banner type="warning">Not marked yet. Your attendance is marked as soon as you are in.</Banner>;
}
