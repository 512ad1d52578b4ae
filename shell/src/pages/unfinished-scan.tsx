import { expiryNotice, readWaitingScan } from '../../sdk';
import { Banner } from '../../ui';
import { DIGITS_HINT } from '../check-in/hints';

/** For a student whom the QR's link sent here, and who may think that the scan was enough. */
export function UnfinishedScan() {
  const waiting = readWaitingScan();
  if (!waiting) return null;
  return (
    <Banner type="warning">
      <strong>Not marked yet.</strong>{' '}
      {waiting.expired
        ? expiryNotice(waiting)
        : `Your scan for ${waiting.className} is kept until you are in. ${DIGITS_HINT}`}
    </Banner>
  );
}
