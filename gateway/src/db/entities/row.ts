import { randomUUID } from 'node:crypto';
import { Entity, type Opt, PrimaryKey, Property } from '@mikro-orm/core';

@Entity({ abstract: true })
export abstract class Row {
  @PrimaryKey({ type: 'uuid' }) id: Opt<string> = randomUUID();
  /** No default: every time comes from the context's clock, so that tests can set it. */
  @Property({ type: 'datetime' }) createdAt!: Date;
}
