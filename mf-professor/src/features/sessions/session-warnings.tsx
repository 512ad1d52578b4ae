import { isLoopback } from '@haazir/schema';
import { useHost } from '@haazir/shell/sdk';
import { Banner, formatDateTime } from '@haazir/shell/ui';
import type { LiveSessionFragment } from '../../../generated/graphql';
import type { Freshness } from './use-fresh-codes';

/** Whatever stands between an open session's codes and the students' phones. */
export function SessionWarnings({
  session: { running, startTime, qrLink },
  freshness,
  failed,
}: {
  session: LiveSessionFragment;
  freshness: Freshness;
  failed?: boolean;
}) {
  const { connected } = useHost();
  return (
    <>
      {freshness === 'dead' && (
        <Banner type="error">
          Connection lost. These codes are out of date, and may be refused. New ones appear by themselves.
        </Banner>
      )}
      {freshness !== 'dead' && (!connected || failed || freshness === 'late') && (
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
