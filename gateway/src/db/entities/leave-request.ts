import type { LeaveKind } from '@haazir/schema';
import { Entity, ManyToOne, Property } from '@mikro-orm/core';
import { College } from './college';
import { StudentRequest } from './student-request';

@Entity()
export class LeaveRequest extends StudentRequest {
  @ManyToOne(() => College, { eager: true }) college!: College;
  @Property({ type: 'text' }) kind!: LeaveKind;
  @Property({ type: 'datetime' }) startTime!: Date;
  @Property({ type: 'datetime' }) endTime!: Date;
}
