import { Args, ArgsType, Ctx, FieldResolver, ObjectType, Resolver, Root } from 'type-graphql';
import type { Class } from '../../db/entities/class';
import { readClassReport } from '../../domain/reports/class-report';
import { connect, connectionOf, PageArgs } from '../kit/connection';
import { Has, MayHave } from '../kit/decorators';
import { Day } from '../kit/scalars';
import type { Scope } from '../kit/scope';
import { ClassType, FiguresType, UserType } from '../types';

@ArgsType()
class ReportArgs extends PageArgs {
  @MayHave(() => Day, 'Counts only sessions that start on or after this day.') from?: string;
  @MayHave(() => Day, 'Counts only sessions that start on or before this day.') to?: string;
}

@ObjectType('ReportRow', { description: "One student's line in a report." })
class ReportRowType {
  @Has(() => UserType, 'The student.') student!: UserType;
  @Has(() => FiguresType, 'Their figures within the dates.') figures!: FiguresType;
}

@ObjectType({ description: "One page of a class's attendance report." })
class ClassReportConnection extends connectionOf('ReportRow', () => ReportRowType) {
  @Has(() => FiguresType, "All students' figures added together, whatever the page.") overall!: FiguresType;
}

@Resolver(() => ClassType)
export class ReportResolver {
  @FieldResolver(() => ClassReportConnection, {
    description: 'Every approved student, in roll order. For staff.',
  })
  async report(@Ctx() { context }: Scope, @Root() { id }: Class, @Args(() => ReportArgs) args: ReportArgs) {
    const { rows, overall } = await readClassReport(context, { ...args, classId: id });
    return { ...connect(rows), overall };
  }
}
