import { Core } from './0001-core';
import { LectureHall } from './0002-lecture-hall';
import { Directory } from './0003-directory';
import { Term } from './0004-term';
import { Requirement } from './0005-requirement';
import { Moves } from './0006-moves';
import { HallRecords } from './0007-hall-records';
import { MailedLinks } from './0008-mailed-links';
import { Terms } from './0009-terms';
import { DatedMembership } from './0010-dated-membership';
import { Departments } from './0011-departments';
import { StoredSums } from './0012-stored-sums';
import { TimeZones } from './0013-time-zones';
import { Timetable } from './0014-timetable';
import { RollCalls } from './0015-roll-calls';
import { Duties } from './0016-duties';
import { SignIn } from './0017-sign-in';
import { Messages } from './0018-messages';
import { TermEnd } from './0019-term-end';

/** In order. A released migration is never edited or renamed: its name is stored in databases and backups. */
export const MIGRATIONS = [
  { name: '0001-core', class: Core },
  { name: '0002-lecture-hall', class: LectureHall },
  { name: '0003-directory', class: Directory },
  { name: '0004-term', class: Term },
  { name: '0005-requirement', class: Requirement },
  { name: '0006-moves', class: Moves },
  { name: '0007-hall-records', class: HallRecords },
  { name: '0008-mailed-links', class: MailedLinks },
  { name: '0009-terms', class: Terms },
  { name: '0010-dated-membership', class: DatedMembership },
  { name: '0011-departments', class: Departments },
  { name: '0012-stored-sums', class: StoredSums },
  { name: '0013-time-zones', class: TimeZones },
  { name: '0014-timetable', class: Timetable },
  { name: '0015-roll-calls', class: RollCalls },
  { name: '0016-duties', class: Duties },
  { name: '0017-sign-in', class: SignIn },
  { name: '0018-messages', class: Messages },
  { name: '0019-term-end', class: TermEnd },
];
