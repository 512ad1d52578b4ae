import { Arg, Args, ArgsType, Ctx, ID, InputType, Int, ObjectType, Query, Resolver } from 'type-graphql';
import { setMatch } from '../../domain/imports/timetable/matches';
import { createSlot, endSlot, updateSlot } from '../../domain/timetable/edit-slots';
import { listSlots, readWeekChoices } from '../../domain/timetable/week';
import { connect, connectionOf, PageArgs } from '../kit/connection';
import { Action, Has, IdArg, MayHave, type TypeOf } from '../kit/decorators';
import { Day } from '../kit/scalars';
import { orNull, type Scope } from '../kit/scope';
import { ClassType } from '../types';
import { PlacementInput } from './members';

const DAY_NOTE = 'A timetable day: a weekday such as Monday, or a day order such as Day 1.';
const FROM_NOTE =
  'The day from which it holds. Left out, it is today. A lecture that has begun stays as it is.';

@ObjectType('Slot', {
  description: 'A time at which a class meets, on each date that follows its timetable day.',
})
class SlotType {
  @Has(() => ID, 'Its id. A change from a later day makes a new slot.') id!: string;
  @Has(() => ClassType, 'The class.') class!: ClassType;
  @Has(() => String, DAY_NOTE) day!: string;
  @Has(() => String, 'A local time, as HH:MM.') starts!: string;
  @Has(() => String, 'A local time, as HH:MM.') ends!: string;
  @Has(() => Int, 'How many periods it takes.') periods!: number;
  @MayHave(() => String, 'Null when none is given.') room!: string | null;
  @MayHave(() => ID, 'The bells whose times it follows. Null when it has times of its own.') bellsId!:
    | string
    | null;
  @Has(() => Day, 'The first date on which it holds.') firstDay!: string;
  @MayHave(() => Day, 'Null when it holds to the end of its term.') lastDay!: string | null;
  @Has(() => [String], 'Sentences about up to five others that need its professor, room or students then.')
  clashes!: string[];
}

@InputType({ description: 'When and where a class meets.' })
class SlotInput {
  @Has(() => String, DAY_NOTE) day!: string;
  @Has(() => String, 'A local time, as HH:MM.') starts!: string;
  @Has(() => String, 'After the start, as HH:MM.') ends!: string;
  @MayHave(() => Int, 'Left out, it goes by the bells, or is 1.') periods?: number;
  @MayHave(() => String, 'Left out, it has none.') room?: string;
  @MayHave(() => ID, 'Left out, the first bells that ring at these times.') bellsId?: string;
  @MayHave(() => Day, FROM_NOTE) from?: string;
}

@ArgsType()
class SlotArgs extends PageArgs {
  @Has(() => ID, 'The term.') termId!: string;
  @MayHave(() => Day, "Left out, it is today, or the nearest of the term's days.") on?: string;
  @MayHave(() => PlacementInput, "Only those of this section's classes.") section?: PlacementInput;
  @MayHave(() => ID, "Only those of this professor's classes.") professorId?: string;
  @MayHave(() => String, 'Only those in this room.') room?: string;
}

@ObjectType({ description: 'Students of one department, batch and section, and their classes.' })
class WeekSection {
  @MayHave(() => String, 'Null when they have none.') department!: string | null;
  @MayHave(() => Int, 'Null when they have none.') batch!: number | null;
  @MayHave(() => String, 'Null when they have none.') section!: string | null;
  @Has(() => [ID], 'The classes that any of them is in.') classIds!: string[];
}

@ObjectType({ description: "What a term's slots can be listed by." })
class WeekChoices {
  @Has(() => [WeekSection], 'In order.') sections!: WeekSection[];
  @Has(() => [String], 'In order.') rooms!: string[];
}

const SlotConnection = connectionOf('Slot', () => SlotType);
const saved: Record<string, [TypeOf, string]> = { slot: [() => SlotType, 'The slot as it will hold.'] };

@Resolver()
export class SlotResolver {
  @Query(() => SlotConnection, {
    nullable: true,
    complexity: 2000,
    description: "A term's slots that hold on a day. Null when the term is unknown. For admins.",
  })
  slots(@Ctx() { context }: Scope, @Args(() => SlotArgs) args: SlotArgs) {
    return orNull(listSlots(context, args).then(connect));
  }

  @Query(() => WeekChoices, {
    nullable: true,
    complexity: 2000,
    description: 'Null when the term is unknown. For admins.',
  })
  weekChoices(@Ctx() { context }: Scope, @IdArg('termId', 'The term.') termId: string) {
    return orNull(readWeekChoices(context, { termId }));
  }

  @Action('Puts a class in the timetable. A clash is reported, and not refused. For admins.', saved)
  async slotCreate(
    @Ctx() { context }: Scope,
    @IdArg('classId', 'The class.') classId: string,
    @Arg('input', () => SlotInput) input: SlotInput,
  ) {
    return { slot: await createSlot(context, { ...input, classId }) };
  }

  @Action('Changes a slot from a day on. Earlier days stay as they were. For admins.', saved)
  async slotUpdate(
    @Ctx() { context }: Scope,
    @IdArg('id', 'The slot.') id: string,
    @Arg('input', () => SlotInput) input: SlotInput,
  ) {
    return { slot: await updateSlot(context, { ...input, id }) };
  }

  @Action('Takes a slot out of the timetable from a day on. For admins.')
  slotEnd(
    @Ctx() { context }: Scope,
    @IdArg('id', 'The slot.') id: string,
    @Arg('from', () => Day, { nullable: true, description: FROM_NOTE }) from?: string,
  ) {
    return endSlot(context, { id, from });
  }

  @Action(
    "Says which classes a text in a timetable's sheet means, for this import and later ones. For admins.",
  )
  timetableMatchSet(
    @Ctx() { context }: Scope,
    @IdArg('termId', 'The term.') termId: string,
    @Arg('text', () => String, { description: "As the import's `matches` give it." }) text: string,
    @Arg('classIds', () => [ID], {
      nullable: true,
      description: 'Empty when it is no class. Left out, the answer is forgotten.',
    })
    classIds?: string[],
  ) {
    return setMatch(context, { termId, text, classIds });
  }
}
