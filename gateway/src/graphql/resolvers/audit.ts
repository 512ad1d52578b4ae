import { Args, ArgsType, Ctx, ID, ObjectType, Query, Resolver } from 'type-graphql';
import { listAuditEntries } from '../../domain/college/audit-trail';
import { connect, connectionOf, PageArgs } from '../kit/connection';
import { Has, MayHave } from '../kit/decorators';
import { DateTime, Day } from '../kit/scalars';
import type { Scope } from '../kit/scope';

@ObjectType('AuditEntry', {
  description: 'One change. Its names are as they were then, and it outlives what it describes.',
})
class AuditEntryType {
  @Has(() => ID, 'Its id.') id!: string;
  @Has(() => DateTime, 'When the change was made.') createdAt!: Date;
  @Has(() => String, 'What was done, such as mark.set. More may be added.') action!: string;
  @Has(() => String, 'Who did it.') actorName!: string;
  @MayHave(() => String, 'Whom it was about. Null when about nobody.') personName!: string | null;
  @MayHave(() => String, 'Null when about no class.') className!: string | null;
  @MayHave(() => DateTime, 'The start of its session. Null when about none, or one since deleted.')
  sessionStart?: Date;
  @MayHave(() => String, 'Null when there was none.') oldValue!: string | null;
  @MayHave(() => String, 'Null when there is none.') newValue!: string | null;
  @MayHave(() => String, 'Null when none was given.') reason!: string | null;
}

@ArgsType()
class AuditArgs extends PageArgs {
  @MayHave(() => String, 'Who acted or was acted on: part of a name, or a whole address or roll number.')
  person?: string;
  @MayHave(() => String, "Part of a class's name, label or code.") class?: string;
  @MayHave(() => String, 'One kind of change, such as mark.set.') action?: string;
  @MayHave(() => Day, 'The first day.') from?: string;
  @MayHave(() => Day, 'The last day.') to?: string;
}

const AuditConnection = connectionOf('AuditEntry', () => AuditEntryType);

@Resolver()
export class AuditResolver {
  @Query(() => AuditConnection, { description: "Your college's audit trail, newest first. For admins." })
  async auditEntries(@Ctx() { context }: Scope, @Args(() => AuditArgs) args: AuditArgs) {
    return connect(await listAuditEntries(context, args));
  }
}
