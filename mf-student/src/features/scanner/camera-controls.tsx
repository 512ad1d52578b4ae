import { Button } from '@haazir/shell/ui';
import { SwitchCamera } from 'lucide-react';
import { useEffect, useState } from 'react';
import styles from './camera-scanner.module.css';

interface ZoomRange {
  min: number;
  max: number;
  step: number;
}

interface Props {
  track: MediaStreamTrack;
  onSwitch: (cameraId: string) => void;
}

/** Zoom and a camera switch, each only where the device has one. */
export function CameraControls({ track, onSwitch }: Props) {
  const [cameraIds, setCameraIds] = useState<string[]>([]);
  useEffect(() => {
    navigator.mediaDevices.enumerateDevices().then(
      (devices) =>
        setCameraIds(devices.filter(({ kind }) => kind === 'videoinput').map(({ deviceId }) => deviceId)),
      () => undefined,
    );
  }, []);

  const { zoom } = (typeof track.getCapabilities === 'function' ? track.getCapabilities() : {}) as {
    zoom?: ZoomRange;
  };
  const setZoom = (value: number) =>
    void track
      .applyConstraints({ ...track.getConstraints(), advanced: [{ zoom: value } as MediaTrackConstraintSet] })
      .catch(() => undefined);
  const nextCamera =
    cameraIds[(cameraIds.indexOf(track.getSettings().deviceId ?? '') + 1) % cameraIds.length];
  if (!zoom && cameraIds.length < 2) return null;

  return (
    <div className={styles.controls}>
      {zoom && (
        <label>
          Zoom
          <input
            type="range"
            min={zoom.min}
            max={zoom.max}
            step={zoom.step}
            defaultValue={zoom.min}
            onChange={({ target }) => setZoom(target.valueAsNumber)}
          />
        </label>
      )}
      {nextCamera && cameraIds.length > 1 && (
        <Button icon={SwitchCamera} onClick={() => onSwitch(nextCamera)}>
          Switch Camera
        </Button>
      )}
    </div>
  );
}
