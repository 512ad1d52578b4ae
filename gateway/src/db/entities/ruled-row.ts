import type { CountStart, Effect } from '@haazir/schema';
import { Entity, Property } from '@mikro-orm/core';
import { Row } from './row';

/** Counting rules and a lock, with the zone that their days are in. */
@Entity({ abstract: true })
export abstract class RuledRow extends Row {
  @Property({ type: 'integer' }) requiredPercentage!: number;
  @Property({ type: 'integer' }) condonablePercentage!: number;
  @Property({ type: 'text' }) countStart!: CountStart;
  @Property({ type: 'boolean' }) weighByPeriods!: boolean;
  @Property({ type: 'text' }) dutyLeave!: Effect;
  @Property({ type: 'text' }) medicalLeave!: Effect;
  @Property({ type: 'text' }) personalLeave!: Effect;
  @Property({ type: 'date', nullable: true }) lockedThrough: string | null = null;
  @Property({ type: 'text' }) timeZone!: string;
}
