import { DEFAULT_SESSION_MINUTES } from '@haazir/schema';
import { Entity, ManyToOne, type Opt, Property } from '@mikro-orm/core';
import { College } from './college';
import { PlacedRow } from './placed-row';
import { Subject } from './subject';
import { Term } from './term';
import { User } from './user';

@Entity()
export class Class extends PlacedRow {
  @ManyToOne(() => College, { nullable: true, eager: true }) college: College | null = null;
  /** Null exactly when `college` is. */
  @ManyToOne(() => Term, { nullable: true, eager: true }) term: Term | null = null;
  @ManyToOne(() => Subject, { nullable: true, eager: true }) subject: Subject | null = null;
  @ManyToOne(() => User, { eager: true }) professor!: User;
  @Property({ type: 'text' }) subjectName!: string;
  @Property({ type: 'text' }) subjectCode!: string;
  /** Typed by the professor. Only `college` grants access. */
  @Property({ type: 'text' }) collegeLabel!: string;
  @Property({ type: 'boolean' }) autoApprove!: boolean;
  /** A lab, which some terms judge apart from its theory. */
  @Property({ type: 'boolean' }) practical: Opt<boolean> = false;
  @Property({ type: 'text' }) joinCode!: string;
  @Property({ type: 'boolean' }) joiningOpen: Opt<boolean> = true;
  @Property({ type: 'datetime', nullable: true }) archivedAt: Date | null = null;
  /** Archived by its term's closing, and so still in that term's lists. */
  @Property({ type: 'boolean' }) archivedWithTerm: Opt<boolean> = false;
  /** Its professor, as they were when its term closed. */
  @Property({ type: 'text', nullable: true }) closedProfessorName: string | null = null;
  @Property({ type: 'boolean', nullable: true }) closedProfessorConfirmed: boolean | null = null;
  /** Its id in another of the college's systems. */
  @Property({ type: 'text', nullable: true }) externalId: string | null = null;
  /** The codes and labels that it had before, as JSON, by which an allotment sheet may still know it. */
  @Property({ type: 'text', nullable: true }) allottedAs: string | null = null;
  /** The class of the term before, from which it was copied. */
  @Property({ type: 'uuid', nullable: true }) copiedFromId: string | null = null;
  /** The class whose lab group it is. A plain id, because a backup loads a table's rows in no order. */
  @Property({ type: 'uuid', nullable: true }) splitFromId: string | null = null;

  @Property({ type: 'integer', nullable: true }) lateAfterMinutes: number | null = null;

  /** The settings of its last session, which the next starts with. */
  @Property({ type: 'boolean' }) rotating: Opt<boolean> = false;
  @Property({ type: 'integer' }) sessionMinutes: Opt<number> = DEFAULT_SESSION_MINUTES;
  @Property({ type: 'integer' }) sessionPeriods: Opt<number> = 1;
}
