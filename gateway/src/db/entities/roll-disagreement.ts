import type { MarkStatus } from '@haazir/schema';
import { Entity, ManyToOne, Property } from '@mikro-orm/core';
import { AttendanceSession } from './attendance-session';
import { Row } from './row';
import { User } from './user';

/** Where a roll differs from what was recorded already. The record stands until a teacher answers. */
@Entity()
export class RollDisagreement extends Row {
  @ManyToOne(() => AttendanceSession, { eager: true }) session!: AttendanceSession;
  @ManyToOne(() => User, { eager: true }) student!: User;
  /** Null for a student who was not on the list that was called. */
  @Property({ type: 'text', nullable: true }) called: MarkStatus | null = null;
}
