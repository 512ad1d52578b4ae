import { Args, ArgsType, Ctx, Field, FieldResolver, Int, ObjectType, Resolver, Root } from 'type-graphql';
import type { Class } from '../../db/entities/class';
import { rulesOf } from '../../domain/ledger/rules';
import { readClassReport, withAccounts } from '../../domain/reports/class-report';
import { readRegister } from '../../domain/reports/register';
import { CountingRulesType, FiguresType } from '../figure-types';
import { connect, connectionOf, PageArgs } from '../kit/connection';
import { Has, MayHave } from '../kit/decorators';
import { Day, OutcomeEnum } from '../kit/scalars';
import type { Scope } from '../kit/scope';
import { ClassType, SessionType, UserType } from '../types';

@ArgsType()
class ReportArgs extends PageArgs {
  @MayHave(() => Day, 'Counts only sessions that start on or after this day.') from?: string;
  @MayHave(() => Day, 'Counts only sessions that start on or before this day.') to?: string;
}

@ObjectType('ReportRow', { description: "One student's line in a report." })
class ReportRowType {
  @Has(() => UserType, 'The student.') student!: UserType;
  @Has(() => FiguresType, 'Their figures within the dates.') figures!: FiguresType;
  @MayHave(() => String, 'When and how they went. Null while they are in the class.') departure!:
    | string
    | null;
}

@ObjectType({ description: "One page of a class's attendance report." })
class ClassReportConnection extends connectionOf('ReportRow', () => ReportRowType) {
  @Has(() => FiguresType, "All students' figures added together, whatever the page.") overall!: FiguresType;
}

@ObjectType('RegisterRow', { description: "One student's line in a register." })
class RegisterRowType extends ReportRowType {
  @Field(() => [OutcomeEnum], {
    nullable: 'items',
    description: 'One for each column. Null where the session does not count for the student.',
  })
  outcomes!: (string | null)[];
}

@ObjectType('RegisterColumn', { description: 'One session of a register, counted in students.' })
class RegisterColumnType {
  @Has(() => SessionType, 'The session.') session!: SessionType;
  @Has(() => Int, 'How many count as present, by a mark or by leave.') attended!: number;
  @Has(() => Int, 'How many it counts for.') total!: number;
  @Has(() => Int, 'Rounded like any other.') percentage!: number;
}

@ObjectType({ description: "One page of a class's register." })
class ClassRegisterConnection extends connectionOf('RegisterRow', () => RegisterRowType) {
  @Has(() => [RegisterColumnType], 'The sessions held within the dates, oldest first.')
  columns!: RegisterColumnType[];
  @Has(() => FiguresType, "All students' figures added together, whatever the page.") overall!: FiguresType;
}

@Resolver(() => ClassType)
export class ReportResolver {
  @FieldResolver(() => CountingRulesType, { description: "Its term's, or the defaults when it has none." })
  countingRules(@Root() taught: Class) {
    return rulesOf(taught);
  }

  @FieldResolver(() => ClassRegisterConnection, {
    complexity: 1000,
    description:
      'Students by sessions, in roll order, with those who have since been moved or left. For staff.',
  })
  async register(@Ctx() { context }: Scope, @Root() { id }: Class, @Args(() => ReportArgs) args: ReportArgs) {
    const { rows, columns, overall } = await readRegister(context, { ...args, classId: id });
    return { ...connect(await withAccounts(context, rows)), columns, overall };
  }
  @FieldResolver(() => ClassReportConnection, {
    complexity: 300,
    description: 'Everyone who was in the class at the end of the dates, in roll order. For staff.',
  })
  async report(@Ctx() { context }: Scope, @Root() { id }: Class, @Args(() => ReportArgs) args: ReportArgs) {
    const { rows, overall } = await readClassReport(context, { ...args, classId: id });
    return { ...connect(await withAccounts(context, rows)), overall };
  }
}
