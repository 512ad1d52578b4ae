import { Entity, ManyToOne, Property } from '@mikro-orm/core';
import { College } from './college';
import { Row } from './row';

@Entity()
export class Subject extends Row {
  @ManyToOne(() => College) college!: College;
  @Property({ type: 'text' }) name!: string;
  @Property({ type: 'text' }) code!: string;
  @Property({ type: 'text', nullable: true }) description: string | null = null;
  @Property({ type: 'double' }) credits!: number;
}
