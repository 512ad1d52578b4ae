import { GUARDIAN_MESSAGE_KINDS, GUARDIAN_MESSAGE_STATES } from '@haazir/schema';
import { Arg, Args, Ctx, ID, InputType, Int, ObjectType, Query, Resolver } from 'type-graphql';
import { listShortageLetters, recordShortageLetters } from '../../domain/guardians/letters';
import {
  deleteGuardian,
  listGuardianMessages,
  listGuardians,
  saveGuardian,
  unsubscribeGuardian,
} from '../../domain/people/guardians';
import { connect, connectionOf, PageArgs } from '../kit/connection';
import { Action, Has, IdArg, MayHave } from '../kit/decorators';
import { DateTime, enumOf } from '../kit/scalars';
import type { Scope } from '../kit/scope';
import { ShortageFilter, SubjectAttendanceType } from './overall';

const KindEnum = enumOf('GuardianMessageKind', GUARDIAN_MESSAGE_KINDS, 'What a guardian was told of.');
const StateEnum = enumOf(
  'GuardianMessageState',
  Object.keys(GUARDIAN_MESSAGE_STATES),
  'How far it has got. HandedOn went to a webhook alone.',
);

@InputType({ description: 'A contact of a student, with an address, a phone number or both.' })
class GuardianInput {
  @Has(() => String, 'As letters address them.') name!: string;
  @MayHave(() => String, 'Left out, they get no mail.') email?: string;
  @MayHave(() => String, 'For a webhook to pass on. Left out, none.') phone?: string;
  @MayHave(() => String, "Why this one may be written to. Left out, the college's basis holds.")
  basis?: string;
  @MayHave(
    () => Boolean,
    'They had unsubscribed, and have asked for messages again. Left out, a refusal stands.',
  )
  hasAskedAgain?: boolean;
}

@ObjectType({ description: 'A contact of a student. They have no account.' })
class Guardian {
  @Has(() => ID, 'Their id.') id!: string;
  @Has(() => String, 'Their name.') name!: string;
  @MayHave(() => String, 'Null when none is known.') email?: string;
  @MayHave(() => String, 'Null when none is known.') phone?: string;
  @MayHave(() => String, 'A basis that was recorded for them alone. Null when none was.') ownBasis?: string;
  @MayHave(() => String, "That, or else the college's. Null when there is neither, and nothing is then sent.")
  basis?: string;
  @MayHave(() => DateTime, 'When they asked for no more messages. Null if they have not.')
  unsubscribedAt?: Date;
}

@ObjectType({ description: 'What went to a guardian.' })
class GuardianMessage {
  @Has(() => ID, 'Its id.') id!: string;
  @Has(() => DateTime, 'When it was written.') createdAt!: Date;
  @Has(() => KindEnum, 'What it told of.') kind!: string;
  @Has(() => String, 'To whom, as they then were.') recipient!: string;
  @Has(() => String, 'Its heading.') subject!: string;
  @Has(() => String, 'Its words.') text!: string;
  @Has(() => StateEnum, 'How far it has got.') state!: string;
}

@ObjectType({ description: "A letter about one student's shortage." })
class ShortageLetter {
  @Has(() => String, 'Their guardians, by name.') recipient!: string;
  @Has(() => String, "The college's words, filled in.") text!: string;
  @Has(() => [SubjectAttendanceType], 'Those that have had sessions.') subjects!: SubjectAttendanceType[];
}

@ObjectType({ description: 'The letters for a shortage list.' })
class ShortageLetters {
  @Has(() => [ShortageLetter], 'The first 300.') letters!: ShortageLetter[];
  @Has(() => Int, 'How many students of the list are short.') totalCount!: number;
}

const MessageConnection = connectionOf('GuardianMessage', () => GuardianMessage);
const StudentArg = () => Arg('studentId', () => ID, { nullable: true, description: 'Left out, yourself.' });
const FilterArg = () => Arg('filter', () => ShortageFilter, { nullable: true });

@Resolver()
export class GuardianResolver {
  @Query(() => [Guardian], {
    description: "A student's, at most four. For the student, and those who have them in their care.",
  })
  guardians(@Ctx() { context }: Scope, @StudentArg() studentId?: string) {
    return listGuardians(context, { studentId });
  }

  @Query(() => MessageConnection, {
    description: "What went to a student's guardians, newest first. For the same people.",
  })
  async guardianMessages(
    @Ctx() { context }: Scope,
    @Args(() => PageArgs) page: PageArgs,
    @StudentArg() studentId?: string,
  ) {
    return connect(await listGuardianMessages(context, { ...page, studentId }));
  }

  @Action('Adds a guardian, or replaces their details. For admins and the office.', {
    guardian: [() => Guardian, 'As saved.'],
  })
  async guardianSave(
    @Ctx() { context }: Scope,
    @IdArg('studentId', 'The student.') studentId: string,
    @Arg('input', () => GuardianInput) input: GuardianInput,
    @Arg('id', () => ID, { nullable: true, description: 'Left out, it is a new one.' }) id?: string,
  ) {
    return { guardian: await saveGuardian(context, { ...input, studentId, id }) };
  }

  @Action('Removes a guardian. The record of what they were sent stays. For admins and the office.', {
    deletedId: [() => ID, 'Their id.'],
  })
  guardianDelete(@Ctx() { context }: Scope, @IdArg('id', 'The guardian.') id: string) {
    return deleteGuardian(context, { id }).then(() => ({ deletedId: id }));
  }

  @Action("Stops a guardian's messages. Public.")
  guardianUnsubscribe(
    @Ctx() { context }: Scope,
    @Arg('key', () => String, { description: 'From their mail.' }) key: string,
  ) {
    return unsubscribeGuardian(context, { key });
  }

  @Query(() => ShortageLetters, {
    complexity: 3000,
    description: 'For those in your care who are short. For admins, advisers, heads and the office.',
  })
  shortageLetters(@Ctx() { context }: Scope, @FilterArg() filter?: ShortageFilter) {
    return listShortageLetters(context, { ...filter });
  }

  @Action('Notes with each student that their letter was printed.', {
    recordedCount: [() => Int, 'How many had not been noted today.'],
  })
  async shortageLettersRecord(@Ctx() { context }: Scope, @FilterArg() filter?: ShortageFilter) {
    return { recordedCount: await recordShortageLetters(context, { ...filter }) };
  }
}
