import { Entity, ManyToOne, Property } from '@mikro-orm/core';
import { Row } from './row';
import { User } from './user';

export type TokenKind = 'login' | 'api';

@Entity()
export class AccessToken extends Row {
  @ManyToOne(() => User) user!: User;
  @Property({ type: 'text' }) hash!: string;
  @Property({ type: 'text' }) kind!: TokenKind;
  @Property({ type: 'text', nullable: true }) name: string | null = null;
  @Property({ type: 'boolean' }) readOnly!: boolean;
  @Property({ type: 'datetime' }) lastUsedAt!: Date;
}
