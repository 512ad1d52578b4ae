import type { DutyKind } from '@haazir/schema';
import { Entity, ManyToOne, Property } from '@mikro-orm/core';
import { Row } from './row';
import { User } from './user';

/** An adviser with no section has named students, who are in `advisee`. */
@Entity()
export class Duty extends Row {
  @Property({ type: 'uuid' }) collegeId!: string;
  @ManyToOne(() => User, { eager: true }) user!: User;
  @Property({ type: 'text' }) kind!: DutyKind;
  @Property({ type: 'text', nullable: true }) department: string | null = null;
  @Property({ type: 'integer', nullable: true }) batch: number | null = null;
  @Property({ type: 'text', nullable: true }) section: string | null = null;
  @Property({ type: 'date', nullable: true }) firstDay: string | null = null;
  @Property({ type: 'date', nullable: true }) lastDay: string | null = null;
}
