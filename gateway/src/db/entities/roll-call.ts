import type { RequestState } from '@haazir/schema';
import { Entity, ManyToOne, Property } from '@mikro-orm/core';
import { AttendanceSession } from './attendance-session';
import { Class } from './class';
import { Row } from './row';

/** A roll that was sent in. Its id is the sender's key. The marks of one that waits are in `requested_mark`. */
@Entity()
export class RollCall extends Row {
  @ManyToOne(() => Class, { eager: true }) class!: Class;
  @Property({ type: 'uuid', nullable: true }) calledById: string | null = null;
  @Property({ type: 'text' }) calledByName!: string;
  @ManyToOne(() => AttendanceSession, { nullable: true, eager: true })
  session: AttendanceSession | null = null;
  @Property({ type: 'text', nullable: true }) lectureId: string | null = null;
  @Property({ type: 'datetime' }) startTime!: Date;
  @Property({ type: 'datetime' }) endTime!: Date;
  @Property({ type: 'integer' }) periods!: number;

  /** Null when it needed nobody's approval. */
  @Property({ type: 'text', nullable: true }) state: RequestState | null = null;
  @Property({ type: 'text', nullable: true }) answer: string | null = null;
  @Property({ type: 'datetime', nullable: true }) decidedAt: Date | null = null;
  @Property({ type: 'text', nullable: true }) decidedByName: string | null = null;
}
