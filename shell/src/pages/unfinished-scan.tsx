import { Banner } from '../../ui';
import { DIGITS_HINT, readClaim } from '../check-in/stored-claim';

/** For a student whom the QR's link sent here, and who may think that the scan was enough. */
export function UnfinishedScan() {
  const claim = readClaim();
  if (!claim) return null;
  return (
    <Banner type="warning">
      <strong>Not marked yet.</strong> Your scan for {claim.className} counts as soon as you are in.{' '}
      {DIGITS_HINT}
    </Banner>
  );
}
