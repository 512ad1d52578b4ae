import { Arg, Ctx, ID, InputType, ObjectType, Query, Resolver } from 'type-graphql';
import { deleteBells, listBells, saveBells } from '../../domain/timetable/bells';
import { Action, Has, IdArg, MayHave } from '../kit/decorators';
import { Day } from '../kit/scalars';
import type { Scope } from '../kit/scope';

@ObjectType({ description: 'A period or a break.' })
class BellPeriod {
  @Has(() => String, 'Unique within its bells.') name!: string;
  @Has(() => String, 'A local time, as HH:MM.') starts!: string;
  @Has(() => String, 'A local time, as HH:MM.') ends!: string;
  @Has(() => Boolean, 'Whether nothing is taught in it.') isBreak!: boolean;
  @Has(() => Boolean, 'Whether it is in the afternoon, and not the forenoon.') afternoon!: boolean;
}

@ObjectType('Bells', { description: "A day's periods. A college may have several sets, for shifts." })
class BellsType {
  @Has(() => ID, 'Their id.') id!: string;
  @Has(() => String, 'Unique in the college.') name!: string;
  @Has(() => [BellPeriod], 'In order.') periods!: BellPeriod[];
}

@InputType({ description: 'A period or a break.' })
class BellPeriodInput {
  @Has(() => String, 'Slots follow a period by its name.') name!: string;
  @Has(() => String, 'A local time, as HH:MM.') starts!: string;
  @Has(() => String, 'After the start, as HH:MM.') ends!: string;
  @MayHave(() => Boolean, 'Left out, it is a period.') isBreak?: boolean;
  @MayHave(() => Boolean, 'Left out, it is so from 12:30.') afternoon?: boolean;
}

@InputType({ description: "A day's periods." })
class BellsInput {
  @Has(() => String, 'Unique in the college.') name!: string;
  @Has(() => [BellPeriodInput], 'In order, up to 30.') periods!: BellPeriodInput[];
  @MayHave(() => Day, 'The day from which their slots take the new times. Left out, it is today.')
  from?: string;
}

@Resolver()
export class BellsResolver {
  @Query(() => [BellsType], { description: "Your college's bells, oldest first. For admins." })
  bells(@Ctx() { context }: Scope) {
    return listBells(context);
  }

  @Action('Makes bells, or changes them and the times of their slots. For admins.', {
    bells: [() => BellsType, 'As saved.'],
  })
  async bellsSave(
    @Ctx() { context }: Scope,
    @Arg('input', () => BellsInput) input: BellsInput,
    @Arg('id', () => ID, { nullable: true, description: 'Left out, they are new.' }) id?: string,
  ) {
    return { bells: await saveBells(context, { ...input, id }) };
  }

  @Action('Deletes bells. Their slots keep their times. For admins.', { deletedId: [() => ID, 'Their id.'] })
  async bellsDelete(@Ctx() { context }: Scope, @IdArg('id', 'The bells.') id: string) {
    return { deletedId: (await deleteBells(context, { id })).id };
  }
}
