import type { EnrollmentStatus } from '@haazir/schema';
import { Entity, ManyToOne, Property } from '@mikro-orm/core';
import { Class } from './class';
import { Row } from './row';
import { User } from './user';

@Entity()
export class Enrollment extends Row {
  @ManyToOne(() => Class, { eager: true }) class!: Class;
  @ManyToOne(() => User, { eager: true }) student!: User;
  @Property({ type: 'text' }) status!: EnrollmentStatus;
  @Property({ type: 'datetime', nullable: true }) approvedAt: Date | null = null;
  /** Stays set while someone who was removed asks to return. */
  @Property({ type: 'datetime', nullable: true }) removedAt: Date | null = null;
}
