import { DEFAULT_ZONE, fromLocalField as fromFieldIn, zoneLabel } from '@haazir/schema';
import { viewerZone } from '../sdk/viewer-zone';

/** Reads a `datetime-local` value in the viewer's zone, whatever the device's own is. */
export const fromLocalField = (value: string) => fromFieldIn(value, viewerZone());

/** For the hint of such a field. */
export const zoneHint = () => zoneLabel(viewerZone()) + (viewerZone() === DEFAULT_ZONE ? ' (IST)' : '');
