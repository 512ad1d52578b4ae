import type { Role } from '@haazir/schema';
import { Entity, ManyToOne, type Opt, Property } from '@mikro-orm/core';
import { College } from './college';
import { PlacedRow } from './placed-row';

@Entity({ tableName: 'user_account' })
export class User extends PlacedRow {
  @ManyToOne(() => College, { nullable: true, eager: true }) college: College | null = null;
  @Property({ type: 'text' }) role!: Role;
  @Property({ type: 'text' }) name!: string;
  @Property({ type: 'text' }) email!: string;
  @Property({ type: 'text', nullable: true }) passwordHash: string | null = null;
  /** Whether its password is still one chosen by whoever registered, who never showed that the address is theirs. */
  @Property({ type: 'boolean' }) registeredSelf: Opt<boolean> = false;
  @Property({ type: 'text', nullable: true }) ssoIssuer: string | null = null;
  @Property({ type: 'text', nullable: true }) ssoSubject: string | null = null;
  /** The operator's exception to a college that requires single sign-on. */
  @Property({ type: 'datetime', nullable: true }) passwordAllowedUntil: Date | null = null;
  /** Whether the college vouches for this account. */
  @Property({ type: 'boolean' }) confirmed!: boolean;
  /** False for a clerk, whose account is a professor's. */
  @Property({ type: 'boolean' }) teaching: Opt<boolean> = true;
  @Property({ type: 'datetime', nullable: true }) deactivatedAt: Date | null = null;
  @Property({ type: 'text', nullable: true }) rollNumber: string | null = null;
  /** Its id in another of the college's systems. */
  @Property({ type: 'text', nullable: true }) externalId: string | null = null;
  /** The roll number as it sorts, with CS2 before CS10. */
  @Property({ type: 'text', nullable: true }) rollKey: string | null = null;
}
