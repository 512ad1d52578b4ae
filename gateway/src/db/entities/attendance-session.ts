import { Entity, ManyToOne, type Opt, Property } from '@mikro-orm/core';
import { Class } from './class';
import { Row } from './row';
import { User } from './user';

@Entity()
export class AttendanceSession extends Row {
  @ManyToOne(() => Class, { eager: true }) class!: Class;
  @ManyToOne(() => User, { nullable: true, eager: true }) takenBy: User | null = null;
  @Property({ type: 'datetime' }) startTime!: Date;
  @Property({ type: 'datetime' }) endTime!: Date;
  /** Set only when someone ends the session before its time. */
  @Property({ type: 'datetime', nullable: true }) endedAt: Date | null = null;
  @Property({ type: 'text', nullable: true }) description: string | null = null;
  @Property({ type: 'integer' }) periods: Opt<number> = 1;
  /** Recorded afterwards with its whole roll, so having no marks is no mistake. */
  @Property({ type: 'boolean' }) fromPaper: Opt<boolean> = false;

  @Property({ type: 'text', nullable: true }) topic: string | null = null;
  @Property({ type: 'integer', nullable: true }) lateAfterMinutes: number | null = null;
  /** The lecture that it was started in, at whose time it stands for leave and in registers. */
  @Property({ type: 'text', nullable: true }) lectureId: string | null = null;
  @Property({ type: 'datetime', nullable: true }) lectureStart: Date | null = null;

  /** Names the session inside a QR, where its id would not fit. Those of classes that are taught together share it, and their codes. */
  @Property({ type: 'text' }) handle!: string;
  @Property({ type: 'text' }) secret!: string;
  /** The fixed pass code. Null when the codes rotate. */
  @Property({ type: 'text', nullable: true }) passCode: string | null = null;
}
