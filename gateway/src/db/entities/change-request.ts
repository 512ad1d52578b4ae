import type { RequestState } from '@haazir/schema';
import { Entity, ManyToOne, Property } from '@mikro-orm/core';
import { Class } from './class';
import { Row } from './row';
import { User } from './user';

/** A professor's change to an old session, which waits for the head. */
@Entity()
export class ChangeRequest extends Row {
  @ManyToOne(() => Class, { eager: true }) class!: Class;
  @ManyToOne(() => User, { eager: true }) askedBy!: User;
  /** The use case, by its name in `approvals/late-changes.ts`, and its input as JSON. */
  @Property({ type: 'text' }) kind!: string;
  @Property({ type: 'text' }) input!: string;
  @Property({ type: 'text' }) summary!: string;
  /** The start of the session that it would change. */
  @Property({ type: 'datetime' }) reaches!: Date;
  @Property({ type: 'text', nullable: true }) reason: string | null = null;
  @Property({ type: 'text' }) state!: RequestState;
  @Property({ type: 'text', nullable: true }) answer: string | null = null;
  @Property({ type: 'datetime', nullable: true }) decidedAt: Date | null = null;
  @Property({ type: 'text', nullable: true }) decidedByName: string | null = null;
}
