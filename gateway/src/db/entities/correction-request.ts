import { Entity, ManyToOne, Property } from '@mikro-orm/core';
import { AttendanceSession } from './attendance-session';
import { StudentRequest } from './student-request';

/** A student's "I was there". */
@Entity()
export class CorrectionRequest extends StudentRequest {
  @ManyToOne(() => AttendanceSession, { eager: true }) session!: AttendanceSession;
  /** When they scanned its QR with no signal, by their phone's word. */
  @Property({ type: 'datetime', nullable: true }) scannedAt: Date | null = null;
}
