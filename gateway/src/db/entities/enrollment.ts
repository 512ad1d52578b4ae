import type { EnrollmentStatus } from '@haazir/schema';
import { Entity, ManyToOne, type Opt, Property } from '@mikro-orm/core';
import { Class } from './class';
import { Row } from './row';
import { User } from './user';

/** Its `spans` and `moved_to_id` are plain SQL: see `ledger/spans.ts`. */
@Entity()
export class Enrollment extends Row {
  @ManyToOne(() => Class, { eager: true }) class!: Class;
  @ManyToOne(() => User, { eager: true }) student!: User;
  @Property({ type: 'text' }) status!: EnrollmentStatus;
  @Property({ type: 'datetime', nullable: true }) approvedAt: Date | null = null;
  /** Stays set while someone who was removed asks to return. */
  @Property({ type: 'datetime', nullable: true }) removedAt: Date | null = null;
  /** The student's own first day, in place of the term's rule. */
  @Property({ type: 'date', nullable: true }) firstCountedDay: string | null = null;
  /** The figures brought forward stand in for every session that starts before this moment. */
  @Property({ type: 'datetime', nullable: true }) broughtUntil: Date | null = null;
  @Property({ type: 'integer' }) broughtTotal: Opt<number> = 0;
  @Property({ type: 'integer' }) broughtAttended: Opt<number> = 0;
  /** When the student was first moved into or out of the class. */
  @Property({ type: 'datetime', nullable: true }) movedAt: Date | null = null;
}
