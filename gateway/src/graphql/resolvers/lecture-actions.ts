import { Arg, Ctx, ID, InputType, Int, ObjectType, Query, Resolver } from 'type-graphql';
import { startLecture } from '../../domain/sessions/start';
import { addLecture, cancelLecture, moveLecture, restoreLecture } from '../../domain/timetable/changes';
import { listColleagues, setCover, swapLecture } from '../../domain/timetable/cover';
import { Action, Has, IdArg, MayHave, type TypeOf } from '../kit/decorators';
import { Day } from '../kit/scalars';
import { orNull, type Scope } from '../kit/scope';
import { SessionType } from '../types';
import { LectureType } from './lectures';

@InputType({ description: 'When and where one lecture is.' })
class LectureTimeInput {
  @Has(() => Day, 'Today or later, within a year.') day!: string;
  @Has(() => String, 'A local time, as HH:MM.') starts!: string;
  @Has(() => String, 'After the start, as HH:MM.') ends!: string;
  @MayHave(() => String, 'Left out, a lecture that moves keeps its room.') room?: string;
}

@ObjectType({ description: 'A professor who could cover a lecture.' })
class Colleague {
  @Has(() => ID, 'Their id.') professorId!: string;
  @Has(() => String, 'Their name.') name!: string;
  @MayHave(() => String, 'Null when they have none.') department!: string | null;
  @Has(() => Boolean, 'Whether they have another lecture at that time.') busy!: boolean;
}

const saved: Record<string, [TypeOf, string]> = { lecture: [() => LectureType, 'The lecture as it now is.'] };
const placed: typeof saved = {
  ...saved,
  clashes: [
    () => [String],
    'Sentences about up to five others that need its professor, room or students then.',
  ],
};

@Resolver()
export class LectureActionResolver {
  @Query(() => [Colleague], {
    nullable: true,
    complexity: 2000,
    description:
      "The college's other confirmed professors. Null when the lecture is unknown. For confirmed staff.",
  })
  lectureColleagues(@Ctx() { context }: Scope, @IdArg('id', 'The lecture.') id: string) {
    return orNull(listColleagues(context, { id }));
  }

  @Action(
    "Gives a lecture's session, and starts it if need be, with those of the classes taught together with it. For its teachers, and whoever covers it.",
    {
      session: [() => SessionType, 'Its session.'],
    },
  )
  async lectureStart(@Ctx() { context }: Scope, @IdArg('id', 'The lecture.') id: string) {
    return { session: await startLecture(context, { id }) };
  }

  @Action('Cancels a lecture that has no session, even one that is over. For staff.', saved)
  async lectureCancel(
    @Ctx() { context }: Scope,
    @IdArg('id', 'The lecture.') id: string,
    @Arg('reason', () => String, { description: 'Its students see it.' }) reason: string,
  ) {
    return { lecture: await cancelLecture(context, { id, reason }) };
  }

  @Action("Takes back a lecture's cancellation or, if it has none, its move. For staff.")
  lectureRestore(@Ctx() { context }: Scope, @IdArg('id', 'The lecture.') id: string) {
    return restoreLecture(context, { id });
  }

  @Action('Moves one lecture that has no session. For staff.', placed)
  lectureMove(
    @Ctx() { context }: Scope,
    @IdArg('id', 'The lecture.') id: string,
    @Arg('input', () => LectureTimeInput) input: LectureTimeInput,
  ) {
    return moveLecture(context, { ...input, id });
  }

  @Action("Adds an extra lecture to a college's class. For staff.", placed)
  lectureAdd(
    @Ctx() { context }: Scope,
    @IdArg('classId', 'The class.') classId: string,
    @Arg('input', () => LectureTimeInput) input: LectureTimeInput,
    @Arg('periods', () => Int, { nullable: true, description: 'Left out, it is 1.' }) periods?: number,
  ) {
    return addLecture(context, { ...input, classId, periods });
  }

  @Action(
    'Has a colleague cover a lecture, which gives them rights to it alone. For staff, and for that colleague to decline.',
  )
  lectureSetCover(
    @Ctx() { context }: Scope,
    @IdArg('id', 'The lecture.') id: string,
    @Arg('professorId', () => ID, {
      nullable: true,
      description: "Left out, it is its own professor's again.",
    })
    professorId?: string,
  ) {
    return setCover(context, { id, professorId });
  }

  @Action('Cancels a lecture that you cover, and puts one of your own class in its place. For professors.', {
    lecture: [() => LectureType, 'The new lecture.'],
  })
  async lectureSwap(
    @Ctx() { context }: Scope,
    @IdArg('id', 'The lecture.') id: string,
    @IdArg('classId', 'Your class.') classId: string,
  ) {
    return { lecture: await swapLecture(context, { id, classId }) };
  }
}
