import { ID, Int, ObjectType } from 'type-graphql';
import { connectionOf } from './kit/connection';
import { Has, MayHave } from './kit/decorators';
import { DateTime, Day, EnrollmentStatusEnum, RoleEnum } from './kit/scalars';

// The objects that several features share, with their stored fields. They are apart from the entities, so a new
// column is never public by accident. Fields that are computed, or need a right, are in the resolvers.

@ObjectType('College', { description: 'A college. Its name is public.' })
export class CollegeType {
  @Has(() => ID, 'Its id.') id!: string;
  @Has(() => String, 'Unique, ignoring letter case and spacing.') name!: string;
  @Has(() => Boolean, 'Whether people may register themselves under it.') selfRegistration!: boolean;
  @Has(() => String, 'The IANA zone of all its days and times, such as Asia/Kolkata.') timeZone!: string;
}

@ObjectType('User', { description: 'An account.' })
export class UserType {
  @Has(() => ID, 'Its id.') id!: string;
  @Has(() => String, 'The full name.') name!: string;
  @Has(() => String, 'The address to log in with, in lower case. It is not verified.') email!: string;
  @Has(() => RoleEnum, 'What the account may do.') role!: string;
  @Has(() => Boolean, 'Whether an admin of the college has vouched for it, or it founded the college.')
  confirmed!: boolean;
  @Has(() => Boolean, "False for a clerk, whose account is a professor's that is shown as Staff.")
  teaching!: boolean;
  @MayHave(() => CollegeType, 'Null for an account that chose no college.') college!: CollegeType | null;
  @MayHave(() => String, 'Null until an admin gives one.') rollNumber!: string | null;
  @MayHave(() => String, 'Null until an admin gives one.') department!: string | null;
  @MayHave(() => Int, 'The intake year. Null until an admin gives one.') batch!: number | null;
  @MayHave(() => String, 'Null until an admin gives one.') section!: string | null;
  @MayHave(() => String, 'The lab group. Null until an admin gives one.') group!: string | null;
  @Has(() => DateTime, 'When it was created.') createdAt!: Date;
}

@ObjectType('Subject', { description: "An entry in a college's catalogue." })
export class SubjectType {
  @Has(() => ID, 'Its id.') id!: string;
  @Has(() => String, 'Its name.') name!: string;
  @Has(() => String, 'Unique in the college, ignoring letter case.') code!: string;
  @MayHave(() => String, 'Null when none was given.') description!: string | null;
}

@ObjectType('Term', { description: "A stretch of a college's teaching, with its own rules and lock." })
export class TermType {
  @Has(() => ID, 'Its id.') id!: string;
  @Has(() => String, 'Unique in the college, ignoring letter case.') name!: string;
  @MayHave(() => Day, 'Null when not set. It does not decide which sessions count.') firstDay!: string | null;
  @MayHave(() => Day, 'Null when not set. Its lists place students as on this day.') lastDay!: string | null;
  @MayHave(() => Day, 'The last day whose figures are locked. Null when none is.') lockedThrough!:
    | string
    | null;
  @MayHave(() => DateTime, 'Null while it is open.') closedAt!: Date | null;
}

@ObjectType('Class', {
  description:
    "A subject taught by a professor. Its teachers are that professor and any co-teachers. Its staff are they and the college's admins.",
})
export class ClassType {
  @Has(() => Boolean, 'Whether it is a lab, which some terms judge apart from its theory.')
  practical!: boolean;
  @Has(() => ID, 'Its id.') id!: string;
  @Has(() => String, 'The name of what is taught.') subjectName!: string;
  @Has(() => String, 'The code of what is taught.') subjectCode!: string;
  @MayHave(() => SubjectType, 'Null when the professor named the class, and it follows no subject.')
  subject!: SubjectType | null;
  @MayHave(() => CollegeType, "Its professor's college. Null when they have none.")
  college!: CollegeType | null;
  @MayHave(() => TermType, 'The term whose rules it follows. Null when it has no college.')
  term!: TermType | null;
  @Has(() => UserType, 'Who teaches it.') professor!: UserType;
  @Has(() => Boolean, 'Whether a student who joins is approved at once.') autoApprove!: boolean;
  @Has(() => Boolean, 'Whether its join code and QR let new students in.') joiningOpen!: boolean;
  @MayHave(() => Int, 'A check-in more than so long after a session opens is Late. Null when none is.')
  lateAfterMinutes!: number | null;
  @MayHave(() => DateTime, 'Null unless it is archived, and so read-only.') archivedAt!: Date | null;
  @MayHave(() => String, 'Part of its label. Null when not set.') department!: string | null;
  @MayHave(() => Int, 'Part of its label: the intake year. Null when not set.') batch!: number | null;
  @MayHave(() => String, 'Part of its label. Null when not set.') section!: string | null;
  @MayHave(() => String, 'Part of its label: the lab group. Null when not set.') group!: string | null;
  @Has(() => DateTime, 'When it was created.') createdAt!: Date;
}

@ObjectType('Enrollment', { description: "A student's place in a class, or their request for one." })
export class EnrollmentType {
  @Has(() => ID, 'Its id.') id!: string;
  @Has(() => ClassType, 'The class.') class!: ClassType;
  @Has(() => UserType, 'The student.') student!: UserType;
  @Has(() => EnrollmentStatusEnum, 'Whether it has been approved.') status!: string;
  @Has(() => DateTime, 'When the student asked to join.') createdAt!: Date;
  @MayHave(() => DateTime, 'Null until it is first approved.') approvedAt!: Date | null;
  @MayHave(() => Day, "The student's own first counted day. Null when the college's rule applies.")
  firstCountedDay!: string | null;
}

@ObjectType('AttendanceSession', { description: 'A timed taking of attendance in a class.' })
export class SessionType {
  @Has(() => ID, 'Its id.') id!: string;
  @Has(() => ClassType, 'The class.') class!: ClassType;
  @MayHave(() => UserType, 'Who started or recorded it. Null once their account is deleted.')
  takenBy!: UserType | null;
  @Has(() => DateTime, 'Marks are accepted from this moment.') startTime!: Date;
  @Has(() => DateTime, 'Marks are accepted until this moment, unless it is ended sooner.') endTime!: Date;
  @MayHave(() => DateTime, 'When it was ended early. Null when it was not.') endedAt!: Date | null;

  @Has(() => Int, 'How many times it counts, where the college weighs by periods.') periods!: number;
  @MayHave(() => String, 'What was taught. Null when none was noted.') topic!: string | null;
  @MayHave(
    () => DateTime,
    'The start of the lecture that it was taken in, at which it stands for leave and in registers. Null when it was taken in none.',
  )
  lectureStart!: Date | null;
  @MayHave(() => String, 'Null when none was given.') description!: string | null;
}

export const CollegeConnection = connectionOf('College', () => CollegeType);
export const UserConnection = connectionOf('User', () => UserType);
export const SubjectConnection = connectionOf('Subject', () => SubjectType);
export const TermConnection = connectionOf('Term', () => TermType);
export const ClassConnection = connectionOf('Class', () => ClassType);
export const EnrollmentConnection = connectionOf('Enrollment', () => EnrollmentType);
export const SessionConnection = connectionOf('AttendanceSession', () => SessionType);
