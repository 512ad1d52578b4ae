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
  @Property({ type: 'integer' }) overallPercentage!: number;
  @Property({ type: 'integer' }) overallCondonablePercentage!: number;
  @Property({ type: 'boolean' }) practicalsApart!: boolean;
  @Property({ type: 'integer' }) dutyLeaveCap!: number;
  @Property({ type: 'boolean' }) roundsBeforeComparing!: boolean;
  @Property({ type: 'boolean' }) countsHalfDays!: boolean;
  @Property({ type: 'text' }) afternoonStarts!: string;
  @Property({ type: 'integer' }) latesPerAbsence!: number;
  @Property({ type: 'integer' }) condonationCap!: number;
  @Property({ type: 'text' }) markSlabs!: string;
  @Property({ type: 'date', nullable: true }) lockedThrough: string | null = null;
  @Property({ type: 'text' }) timeZone!: string;
}
