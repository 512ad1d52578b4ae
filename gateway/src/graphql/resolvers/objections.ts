import type { RequestState } from '@haazir/schema';
import { Arg, Args, Ctx, ID, InputType, Int, ObjectType, Query, Resolver } from 'type-graphql';
import { decideObjection, listObjections, object } from '../../domain/publications/objections';
import { connect, connectionOf, PageArgs } from '../kit/connection';
import { Action, Has, IdArg, MayHave } from '../kit/decorators';
import { DateTime, RequestStateEnum } from '../kit/scalars';
import type { Scope } from '../kit/scope';
import { OneTermArg } from './publications';

@InputType({ description: 'What is wrong with one of your lines.' })
class ObjectionInput {
  @Has(() => String, "The line's `code`.") subjectCode!: string;
  @Has(() => String, 'Why, in up to 1,000 characters.') details!: string;
}

@ObjectType({ description: "A student's objection to a line of a published list." })
class Objection {
  @Has(() => ID, 'Its id.') id!: string;
  @Has(() => DateTime, 'When it was made.') createdAt!: Date;
  @Has(() => ID, 'Who made it.') studentId!: string;
  @Has(() => String, 'Their name.') studentName!: string;
  @MayHave(() => String, 'Null when they have none.') rollNumber?: string;
  @Has(() => Int, "The list's number.") publicationNumber!: number;
  @Has(() => String, "The line's code.") subjectCode!: string;
  @MayHave(() => String, 'What the line says, such as 12/20. Null after accounts were merged.')
  published?: string;
  @Has(() => String, 'Their reason.') details!: string;
  @Has(() => RequestStateEnum, 'Approved means upheld.') state!: string;
  @MayHave(() => String, 'Null when none was given.') answer?: string;
  @MayHave(() => DateTime, 'Null while it waits.') decidedAt?: Date;
  @MayHave(() => String, 'Null while it waits.') decidedByName?: string;
  @Has(() => Boolean, 'Whether it waits, and you may answer it.') viewerCanDecide!: boolean;
}

const ObjectionConnection = connectionOf('Objection', () => Objection);
const SAVED = { objection: [() => Objection, 'The objection.'] } satisfies Parameters<typeof Action>[1];

@Resolver()
export class ObjectionResolver {
  @Query(() => ObjectionConnection, {
    description: 'Your own, or those about your classes or of students in your care.',
  })
  async objections(
    @Ctx() { context }: Scope,
    @Args(() => PageArgs) page: PageArgs,
    @Arg('state', () => RequestStateEnum, {
      nullable: true,
      description: 'Left out, all. Pending ones come oldest first.',
    })
    state?: RequestState,
    @OneTermArg() termId?: string,
  ) {
    return connect(await listObjections(context, { ...page, state, termId }));
  }

  @Action('Objects to one of your lines, until the list closes to objections. For students.', SAVED)
  async objectionCreate(
    @Ctx() { context }: Scope,
    @IdArg('publicationId', 'The list.') publicationId: string,
    @Arg('input', () => ObjectionInput) input: ObjectionInput,
  ) {
    return { objection: await object(context, { ...input, publicationId }) };
  }

  @Action(
    "Upholds or rejects one. It changes no mark. For the subject's professor, the head, and admins.",
    SAVED,
  )
  async objectionDecide(
    @Ctx() { context }: Scope,
    @IdArg('id', 'The objection.') id: string,
    @Arg('approve', () => Boolean, { description: 'Whether it is upheld.' }) approve: boolean,
    @Arg('answer', () => String, { nullable: true, description: 'For the student.' }) answer?: string,
  ) {
    return { objection: await decideObjection(context, { id, approve, answer }) };
  }
}
