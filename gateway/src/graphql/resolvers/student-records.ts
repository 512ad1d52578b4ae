import {
  Arg,
  Args,
  ArgsType,
  Ctx,
  FieldResolver,
  ID,
  InputType,
  Int,
  ObjectType,
  Query,
  Resolver,
  Root,
} from 'type-graphql';
import { addFollowUp, deleteFollowUp, listFollowUps } from '../../domain/advising/follow-ups';
import { searchStudents } from '../../domain/advising/search';
import { readStudentRecord } from '../../domain/advising/student-record';
import { listLeave } from '../../domain/requests/leave';
import { FiguresType } from '../figure-types';
import { connect, connectionOf, PageArgs } from '../kit/connection';
import { Action, Has, IdArg, MayHave } from '../kit/decorators';
import { DateTime, Day, OutcomeEnum } from '../kit/scalars';
import { orNull, type Scope } from '../kit/scope';
import { ClassType, TermType, UserConnection, UserType } from '../types';
import { WeekType } from './overall';
import { LeaveConnection } from './requests';

@ObjectType('FollowUp', { description: 'A note on a student, which they cannot see.' })
export class FollowUpType {
  @Has(() => ID, 'Its id.') id!: string;
  @Has(() => Day, 'The day that it is about.') day!: string;
  @Has(() => String, 'What was done, or said.') text!: string;
  @Has(() => String, 'Who wrote it.') authorName!: string;
  @Has(() => Boolean, 'Whether you may delete it.') viewerCanDelete!: boolean;
}

@ObjectType({ description: "A student's classes of one subject, added together." })
class RecordSubject {
  @Has(() => String, 'The code.') code!: string;
  @Has(() => String, 'The name.') name!: string;
  @Has(() => [ClassType], 'Such as its lecture and its lab.') classes!: ClassType[];
  @Has(() => Boolean, 'False when its professor is not confirmed, or it was archived alone.')
  countsOverall!: boolean;
  @Has(() => FiguresType, 'Their figures.') figures!: FiguresType;
}

@ObjectType({ description: "A student's figures in one term." })
class RecordTerm {
  @MayHave(() => TermType, 'Null for classes that have no college.') term!: TermType | null;
  @MayHave(() => FiguresType, 'Null unless the record is whole.') overall!: FiguresType | null;
  @Has(() => [RecordSubject], 'In order of code.') subjects!: RecordSubject[];
}

@ObjectType({ description: 'What became of a student at one session.' })
class RecordSession {
  @Has(() => DateTime, "Its lecture's start, or else its own.") startTime!: Date;
  @Has(() => String, "Its class's.") subjectCode!: string;
  @Has(() => Int, 'How many it had.') periods!: number;
  @Has(() => OutcomeEnum, 'What the register shows.') outcome!: string;
}

@ObjectType({ description: 'A day on which a student had sessions.' })
class RecordDay {
  @Has(() => Day, 'The day.') day!: string;
  @Has(() => [RecordSession], 'In time order.') sessions!: RecordSession[];
}

@ObjectType({ description: "A student's page." })
class StudentRecord {
  @Has(() => UserType, 'The student.') student!: UserType;
  @Has(() => Boolean, 'False when you have only the part that your classes hold.') isWhole!: boolean;
  @Has(() => RecordTerm, 'The term that was asked for, or else their current one.') shown!: RecordTerm;
  @MayHave(
    () => String,
    'What is condoned in that term, and any requirement of their own. Null for neither, or unless the record is whole.',
  )
  remarks?: string;
  @Has(() => [RecordTerm], 'All of their terms: the open ones, and then the latest first.')
  terms!: RecordTerm[];
  @Has(() => [RecordDay], 'Of the term that is shown, oldest first.') days!: RecordDay[];
  @Has(() => [WeekType], 'The same, week by week.') trend!: WeekType[];
  @Has(() => [String], 'Changes of section and of class, in sentences, oldest first.') moves!: string[];
}

@InputType({ description: 'A note on a student.' })
class FollowUpInput {
  @Has(() => String, 'Up to 1,000 characters.') text!: string;
  @MayHave(() => Day, 'Left out, it is today.') day?: string;
}

@ArgsType()
class StudentSearchArgs extends PageArgs {
  @Has(() => String, 'Words that are each in the name, address or roll number.') search!: string;
}

const FollowUpConnection = connectionOf('FollowUp', () => FollowUpType);

@Resolver(() => StudentRecord)
export class StudentRecordResolver {
  @FieldResolver(() => FollowUpConnection, {
    nullable: true,
    description: 'Latest first. Null unless the record is whole.',
  })
  async followUps(
    @Ctx() { context }: Scope,
    @Root() { student, isWhole }: StudentRecord,
    @Args(() => PageArgs) page: PageArgs,
  ) {
    return isWhole ? connect(await listFollowUps(context, { ...page, studentId: student.id })) : null;
  }

  @FieldResolver(() => LeaveConnection, {
    nullable: true,
    description: 'Newest first. Null unless the record is whole.',
  })
  async leaveRequests(
    @Ctx() { context }: Scope,
    @Root() { student, isWhole }: StudentRecord,
    @Args(() => PageArgs) page: PageArgs,
  ) {
    return isWhole ? connect(await listLeave(context, { ...page, studentId: student.id })) : null;
  }

  @Query(() => StudentRecord, {
    nullable: true,
    complexity: 1000,
    description:
      'Null when the student is unknown, or is neither in your care nor in a class of yours. For staff.',
  })
  studentRecord(
    @Ctx() { context }: Scope,
    @IdArg('id', 'The student.') id: string,
    @Arg('termId', () => ID, { nullable: true, description: 'The term to show.' }) termId?: string,
  ) {
    return orNull(readStudentRecord(context, { id, termId }));
  }

  @Query(() => UserConnection, { description: 'Among the students who have a record for you. For staff.' })
  async studentSearch(@Ctx() { context }: Scope, @Args(() => StudentSearchArgs) args: StudentSearchArgs) {
    return connect(await searchStudents(context, args));
  }

  @Action("Adds a note on a student. For admins, and the student's adviser and head.", {
    followUp: [() => FollowUpType, 'The note.'],
  })
  async followUpAdd(
    @Ctx() { context }: Scope,
    @IdArg('studentId', 'The student.') studentId: string,
    @Arg('input', () => FollowUpInput) input: FollowUpInput,
  ) {
    return { followUp: await addFollowUp(context, { ...input, studentId }) };
  }

  @Action('Deletes a note. For its author, and admins.', { deletedId: [() => ID, "The note's id."] })
  followUpDelete(@Ctx() { context }: Scope, @IdArg('id', 'The note.') id: string) {
    return deleteFollowUp(context, { id }).then(() => ({ deletedId: id }));
  }
}
