import type { RequestState } from '@haazir/schema';
import { Entity, ManyToOne, Property } from '@mikro-orm/core';
import { Row } from './row';
import { User } from './user';

/** Something that a student asks for, and staff decide. */
@Entity({ abstract: true })
export abstract class StudentRequest extends Row {
  @ManyToOne(() => User, { eager: true }) student!: User;
  @Property({ type: 'text' }) details!: string;
  @Property({ type: 'text' }) state!: RequestState;
  @Property({ type: 'text', nullable: true }) answer: string | null = null;
  @Property({ type: 'datetime', nullable: true }) decidedAt: Date | null = null;
  /** A copy, which outlives the account. */
  @Property({ type: 'text', nullable: true }) decidedByName: string | null = null;
}
