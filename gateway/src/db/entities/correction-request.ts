import { Entity, ManyToOne } from '@mikro-orm/core';
import { AttendanceSession } from './attendance-session';
import { StudentRequest } from './student-request';

/** A student's "I was there". */
@Entity()
export class CorrectionRequest extends StudentRequest {
  @ManyToOne(() => AttendanceSession, { eager: true }) session!: AttendanceSession;
}
