import { fromLocalField, startOfDay, startOfNextDay } from './local-instants';
import { DEFAULT_ZONE, type Instant, localDay, toLocalField } from './local-time';

// Released names, kept for remotes that were written before a college could choose its zone.

export const toIndiaField = (instant: Instant) => toLocalField(instant, DEFAULT_ZONE);
export const fromIndiaField = (value: string) => fromLocalField(value, DEFAULT_ZONE);
export const indiaDay = (instant: Instant) => localDay(instant, DEFAULT_ZONE);
export const startOfIndiaDay = (day: string) => startOfDay(day, DEFAULT_ZONE);
export const startOfNextIndiaDay = (day: string) => startOfNextDay(day, DEFAULT_ZONE);
