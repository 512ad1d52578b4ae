import { Banner, Button, Card, Spinner } from '@haazir/shell/ui';
import { CameraOff } from 'lucide-react';
import { useEffect, useEffectEvent, useRef, useState } from 'react';
import { openCamera } from './camera';
import { CameraControls } from './camera-controls';
import { CAMERA_FAULTS, type CameraFault } from './camera-fault';
import styles from './camera-scanner.module.css';

interface Props {
  /** While paused, the picture is veiled by this text, and scans are ignored. */
  paused: { label: string; busy: boolean } | undefined;
  onScan: (text: string) => void;
  onRetry: () => void;
}

/** The camera runs for as long as this is mounted. Give it a new key to restart it. */
export function CameraScanner({ paused, onScan, onRetry }: Props) {
  const viewfinder = useRef<HTMLDivElement>(null);
  const [cameraId, setCameraId] = useState<string>();
  const [track, setTrack] = useState<MediaStreamTrack>();
  const [fault, setFault] = useState<CameraFault>();
  const scanned = useEffectEvent((text: string) => paused ?? onScan(text));

  useEffect(() => {
    if (!viewfinder.current) return;
    const onStarted = (started: MediaStreamTrack | undefined) => {
      setFault(undefined);
      setTrack(started);
    };
    return openCamera(viewfinder.current, cameraId, {
      onStarted,
      onFault: setFault,
      onScan: (text) => scanned(text),
    });
  }, [cameraId]);

  function switchTo(next: string) {
    // A phone opens one camera at a time, so this one goes before the next is asked for.
    track?.stop();
    setTrack(undefined);
    setCameraId(next);
  }

  const veil = paused ?? (track ? undefined : { label: 'Starting the camera...', busy: true });
  return (
    <Card title="Camera Scanner">
      {fault && (
        <Banner type="error" action={<Button onClick={onRetry}>Try Again</Button>}>
          {CAMERA_FAULTS[fault]} You can still type the code.
        </Banner>
      )}
      <div className={fault ? styles.collapsed : styles.frame}>
        <div ref={viewfinder} className={styles.viewfinder} />
        {veil && !fault && (
          <div className={styles.veil} role="status">
            {veil.busy ? <Spinner size={28} /> : <CameraOff size={28} aria-hidden />}
            {veil.label}
          </div>
        )}
      </div>
      {track && <CameraControls track={track} onSwitch={switchTo} />}
      {fault && paused?.busy && <Banner type="info">{paused.label}</Banner>}
    </Card>
  );
}
