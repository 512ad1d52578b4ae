import { Entity, type Opt, Property } from '@mikro-orm/core';
import { RuledRow } from './ruled-row';

@Entity()
export class Term extends RuledRow {
  @Property({ type: 'uuid' }) collegeId!: string;
  @Property({ type: 'text' }) name!: string;
  @Property({ type: 'date', nullable: true }) firstDay: string | null = null;
  @Property({ type: 'date', nullable: true }) lastDay: string | null = null;
  @Property({ type: 'datetime', nullable: true }) closedAt: Date | null = null;
  /** What was closed by archiving its classes can be reopened by restoring them, as before there were terms. */
  @Property({ type: 'text', nullable: true }) closedBy: 'admin' | 'archiving' | 'upgrade' | null = null;
  @Property({ type: 'text', nullable: true }) closedCollegeName: string | null = null;
  /** Rises with each change to its calendar. */
  @Property({ type: 'integer' }) calendarRevision: Opt<number> = 0;
}
