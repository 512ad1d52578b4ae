import { Entity, Property } from '@mikro-orm/core';
import { Row } from './row';

/** Holds plain ids and copies of names, not references, so that it outlives what it describes. */
@Entity()
export class AuditEntry extends Row {
  @Property({ type: 'uuid', nullable: true }) collegeId: string | null = null;
  @Property({ type: 'text' }) action!: string;
  @Property({ type: 'uuid', nullable: true }) actorId: string | null = null;
  @Property({ type: 'text' }) actorName!: string;
  @Property({ type: 'uuid', nullable: true }) personId: string | null = null;
  @Property({ type: 'text', nullable: true }) personName: string | null = null;
  @Property({ type: 'uuid', nullable: true }) classId: string | null = null;
  @Property({ type: 'text', nullable: true }) className: string | null = null;
  @Property({ type: 'uuid', nullable: true }) sessionId: string | null = null;
  @Property({ type: 'text', nullable: true }) oldValue: string | null = null;
  @Property({ type: 'text', nullable: true }) newValue: string | null = null;
  @Property({ type: 'text', nullable: true }) reason: string | null = null;
}
