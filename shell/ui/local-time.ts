import type { Instant } from '@haazir/schema';
import * as schema from '@haazir/schema';
import { viewerZone } from '../sdk/viewer-zone';

// In the viewer's zone, unless another is given: a student may be a guest of a college elsewhere.

export const localDay = (at: Instant, zone = viewerZone()) => schema.localDay(at, zone);
export const toLocalField = (at: Instant) => schema.toLocalField(at, viewerZone());
export const formatDate = (at: Instant, zone = viewerZone()) => schema.formatDate(at, zone);
export const formatShortDate = (at: Instant, zone = viewerZone()) => schema.formatShortDate(at, zone);
export const formatTime = (at: Instant, zone = viewerZone()) => schema.formatTime(at, zone);
export const formatDateTime = (at: Instant, zone = viewerZone()) => schema.formatDateTime(at, zone);
export const formatSpan = (start: Instant, end: Instant, zone = viewerZone()) =>
  schema.formatSpan(start, end, zone);
export const formatLeaveSpan = (start: Instant, end: Instant, zone = viewerZone()) =>
  schema.formatLeaveSpan(start, end, zone);
