import type { CountStart, Effect } from '@haazir/schema';
import { Entity, Property } from '@mikro-orm/core';
import { Row } from './row';

@Entity()
export class College extends Row {
  @Property({ type: 'text' }) name!: string;
  /** The name without case or spaces, which is what must be unique. */
  @Property({ type: 'text' }) nameKey!: string;
  @Property({ type: 'text', nullable: true }) code: string | null = null;
  @Property({ type: 'text', nullable: true }) address: string | null = null;
  @Property({ type: 'text', nullable: true }) city: string | null = null;
  @Property({ type: 'text', nullable: true }) state: string | null = null;
  @Property({ type: 'text', nullable: true }) pincode: string | null = null;
  @Property({ type: 'boolean' }) rotationRequired!: boolean;
  @Property({ type: 'boolean' }) selfRegistration!: boolean;
  @Property({ type: 'integer' }) requiredPercentage!: number;
  @Property({ type: 'integer' }) condonablePercentage!: number;
  @Property({ type: 'text' }) countStart!: CountStart;
  @Property({ type: 'boolean' }) weighByPeriods!: boolean;
  @Property({ type: 'text' }) dutyLeave!: Effect;
  @Property({ type: 'text' }) medicalLeave!: Effect;
  @Property({ type: 'text' }) personalLeave!: Effect;
  @Property({ type: 'date', nullable: true }) lockedThrough: string | null = null;
}
