import { formatDateTime, isLoopback } from '@haazir/schema';
import { useHost } from '@haazir/shell/sdk';
import { Banner } from '@haazir/shell/ui';
import type { LiveSessionFragment } from '../../../generated/graphql';

/** Whatever stands between an open session's codes and the students' phones. */
export function SessionWarnings({
  session: { running, startTime, qrLink },
  stale,
}: {
  session: LiveSessionFragment;
  stale?: boolean;
}) {
  const { connected } = useHost();
  return (
    <>
      {(!connected || stale) && (
        <Banner type="warning">
          Connection lost. The count and codes may be behind, and will catch up by themselves.
        </Banner>
      )}
      {!running && (
        <Banner type="info">Not open yet. The codes work from {formatDateTime(startTime)}.</Banner>
      )}
      {qrLink && isLoopback(qrLink) && (
        <Banner type="info">
          Phones cannot use this QR: it points at {new URL(qrLink).host}, which only this computer can reach.
          Start Haazir with HOST=0.0.0.0, or set PUBLIC_URL.
        </Banner>
      )}
    </>
  );
}
