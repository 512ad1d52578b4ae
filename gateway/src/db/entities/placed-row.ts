import { Entity, Property } from '@mikro-orm/core';
import { Row } from './row';

/** Where in the college a person is, or whom a class is for. */
@Entity({ abstract: true })
export abstract class PlacedRow extends Row {
  @Property({ type: 'text', nullable: true }) department: string | null = null;
  /** The intake year. */
  @Property({ type: 'integer', nullable: true }) batch: number | null = null;
  @Property({ type: 'text', nullable: true }) section: string | null = null;
  @Property({ type: 'text', nullable: true, fieldName: 'lab_group' }) group: string | null = null;
}
