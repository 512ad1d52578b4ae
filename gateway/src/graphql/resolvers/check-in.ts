import { Arg, Ctx, ObjectType, Resolver } from 'type-graphql';
import { markByPassCode, markByQr } from '../../domain/attendance/check-in';
import { Action, Has } from '../kit/decorators';
import { DateTime } from '../kit/scalars';
import type { Scope } from '../kit/scope';

@ObjectType('CheckIn', { description: 'The receipt for a stored mark.' })
class CheckInType {
  @Has(() => String, "The class's subject name.") subjectName!: string;
  @Has(() => String, "The class's subject code.") subjectCode!: string;
  @Has(() => DateTime, 'When the mark was first made.') markedAt!: Date;
  @Has(() => Boolean, 'Whether the mark was there before this call.') alreadyMarked!: boolean;
}

@Resolver()
export class CheckInResolver {
  @Action('Marks you present. A repeat succeeds. For students.', {
    checkIn: [() => CheckInType, 'The receipt.'],
  })
  async attendanceMarkByQr(
    @Ctx() { context }: Scope,
    @Arg('qrToken', () => String, { description: "The QR's link, or the token after its #." })
    qrToken: string,
  ) {
    return { checkIn: await markByQr(context, { qrToken }) };
  }

  @Action('Marks you present in the class of yours that shows this code. A repeat succeeds. For students.', {
    checkIn: [() => CheckInType, 'The receipt.'],
  })
  async attendanceMarkByPassCode(
    @Ctx() { context }: Scope,
    @Arg('passCode', () => String, { description: 'Six digits.' }) passCode: string,
  ) {
    return { checkIn: await markByPassCode(context, { passCode }) };
  }
}
