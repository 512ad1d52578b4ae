import { Arg, Ctx, ID, InputType, Int, ObjectType, Query, Resolver } from 'type-graphql';
import { readMessageRules, setMessageRules } from '../../domain/college/message-rules';
import { readStationery, setStationery } from '../../domain/college/stationery';
import { readSampleStatement, sendStatementsNow } from '../../domain/guardians/statements';
import { previewAudiences } from '../../domain/notices/preview';
import { Action, Has, MayHave } from '../kit/decorators';
import type { Scope } from '../kit/scope';

@InputType('MessageRulesInput', { description: 'What a college lets leave the building.' })
@ObjectType('MessageSettings')
class MessageRulesInput {
  @Has(() => Boolean, 'Whether notices also go by mail, to confirmed members who want them.')
  mailsNotices!: boolean;
  @Has(() => Boolean, 'Whether they also go by web push.') pushesNotices!: boolean;
  @Has(() => Int, 'How many sessions a figure needs before it brings a warning.') leastSessions!: number;
  @MayHave(() => String, 'Why the college may write to guardians. Null when none is recorded.')
  guardianBasis?: string;
  @Has(() => Boolean, 'Whether guardians get a monthly statement.') sendsStatements!: boolean;
  @MayHave(() => Int, 'After how many days of absence guardians are told. Null for never.')
  absenceDays?: number;
}

@ObjectType({ description: 'What a college lets leave the building.' })
class MessageRules extends MessageRulesInput {
  @Has(() => ID, "The college's id.") id!: string;
}

@ObjectType({ description: 'Those whom one switch would reach.' })
class Audience {
  @Has(() => String, 'Who they are, and how they are reached.') label!: string;
  @Has(() => Int, 'How many.') count!: number;
  @Has(() => [String], 'The first few, by name.') firstNames!: string[];
}

@ObjectType({ description: 'Who would hear from Haazir.' })
class MessagePreview {
  @Has(() => [Audience], 'One for each switch that is on.') audiences!: Audience[];
  @MayHave(() => Int, 'The most mail that the server sends in a day. Null when it sends none.')
  dailyMailLimit?: number;
}

@InputType({ description: "A college's paper. What is left out is cleared." })
class StationeryInput {
  @MayHave(() => String, "The lines under the college's name. Left out, its address.") letterhead?: string;
  @MayHave(() => String, 'A PNG or JPEG of up to 150 kB, as a data URL. Left out, none.') crest?: string;
  @MayHave(() => String, "The shortage letter, with variables in braces. Left out, Haazir's own.")
  letter?: string;
}

@ObjectType({ description: "What heads a college's prints." })
class Stationery {
  @Has(() => ID, "The college's id.") id!: string;
  @Has(() => String, 'Its name.') collegeName!: string;
  @MayHave(() => String, 'The lines under its name. Null when it has neither those nor an address.')
  letterhead?: string;
  @MayHave(() => String, 'A data URL. Null when it has none.') crest?: string;
  @Has(() => String, 'The words of its shortage letter.') letter!: string;
}

@Resolver()
export class MessageRulesResolver {
  @Query(() => MessageRules, { description: "Your college's. For admins." })
  messageRules(@Ctx() { context }: Scope) {
    return readMessageRules(context);
  }

  @Query(() => MessagePreview, {
    complexity: 500,
    description: 'Who would hear from Haazir under these rules. For admins.',
  })
  messagePreview(@Ctx() { context }: Scope, @Arg('input', () => MessageRulesInput) input: MessageRulesInput) {
    return previewAudiences(context, input);
  }

  @Query(() => String, {
    nullable: true,
    complexity: 500,
    description: "One student's statement for last month. Null when nobody would get one. For admins.",
  })
  sampleStatement(@Ctx() { context }: Scope) {
    return readSampleStatement(context);
  }

  @Action('Replaces the rules. Nothing from before is sent by it. For admins.', {
    messageRules: [() => MessageRules, 'The rules.'],
  })
  async messageRulesSet(
    @Ctx() { context }: Scope,
    @Arg('input', () => MessageRulesInput) input: MessageRulesInput,
  ) {
    return { messageRules: await setMessageRules(context, input) };
  }

  @Action("Sends last month's statements to the guardians who have not had them. For admins.", {
    sentCount: [() => Int, 'How many were queued.'],
  })
  async statementsSend(@Ctx() { context }: Scope) {
    return { sentCount: await sendStatementsNow(context) };
  }

  @Query(() => Stationery, { nullable: true, description: "Your college's. Null when you have none." })
  stationery(@Ctx() { context }: Scope) {
    return readStationery(context);
  }

  @Action('Replaces the letterhead, crest and letter. For admins.', {
    stationery: [() => Stationery, 'As saved.'],
  })
  async stationerySet(
    @Ctx() { context }: Scope,
    @Arg('input', () => StationeryInput) input: StationeryInput,
  ) {
    return { stationery: await setStationery(context, input) };
  }
}
