import { Entity, type Opt, Property } from '@mikro-orm/core';
import { RuledRow } from './ruled-row';

/** Its rules and lock matter only while no term is open: they are what the next term starts with. */
@Entity()
export class College extends RuledRow {
  @Property({ type: 'text' }) name!: string;
  /** The name without case or spaces, which is what must be unique. */
  @Property({ type: 'text' }) nameKey!: string;
  @Property({ type: 'text', nullable: true }) code: string | null = null;
  @Property({ type: 'text', nullable: true }) address: string | null = null;
  @Property({ type: 'text', nullable: true }) city: string | null = null;
  @Property({ type: 'text', nullable: true }) state: string | null = null;
  @Property({ type: 'text', nullable: true }) pincode: string | null = null;
  @Property({ type: 'boolean' }) rotationRequired!: boolean;
  @Property({ type: 'boolean' }) selfRegistration!: boolean;
  /** For how many days after its own a professor may change a session without approval. Null for any number. */
  @Property({ type: 'integer', nullable: true }) changeWithinDays: number | null = null;
  @Property({ type: 'boolean' }) onlyOfficeCreatesClasses: Opt<boolean> = false;
  @Property({ type: 'boolean' }) ssoRequired: Opt<boolean> = false;
  /** Of admins and duty holders. */
  @Property({ type: 'boolean' }) secondFactorRequired: Opt<boolean> = false;
  @Property({ type: 'integer', nullable: true }) staffPasswordLength: number | null = null;
  /** How long a leaver is kept before they can be erased. Null for ever. */
  @Property({ type: 'integer', nullable: true }) retentionMonths: number | null = null;
  @Property({ type: 'boolean' }) holdsDoubtfulMarks: Opt<boolean> = false;
}
