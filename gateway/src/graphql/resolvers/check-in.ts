import { Arg, Args, ArgsType, Ctx, ID, ObjectType, Query, Resolver } from 'type-graphql';
import { markByPassCode, markByQr } from '../../domain/check-in/by-code';
import { createClaim, markByClaim } from '../../domain/check-in/claims';
import { readOwnScan } from '../../domain/check-in/own-scan';
import { Action, Has, MayHave, type TypeOf } from '../kit/decorators';
import { DateTime, MarkStatusEnum } from '../kit/scalars';
import type { Scope } from '../kit/scope';
import { CollegeType } from '../types';

@ObjectType('CheckIn', { description: 'The receipt for a stored mark.' })
class CheckInType {
  @Has(() => ID, "The class's id.") classId!: string;
  @Has(() => String, "The class's name, with its label.") className!: string;
  @Has(() => String, "The class's subject name.") subjectName!: string;
  @Has(() => String, "The class's subject code.") subjectCode!: string;
  @Has(() => DateTime, 'When the mark was first made.') markedAt!: Date;
  @Has(() => String, "The class's time zone.") timeZone!: string;
  @Has(() => Boolean, 'Whether the mark was there before this call.') alreadyMarked!: boolean;
  @Has(() => Boolean, 'Whether the mark is Late, which counts as present.') late!: boolean;
}

@ObjectType('ScanClaim', { description: 'Proof of a valid scan, which one student can turn into a mark.' })
class ScanClaimType {
  @Has(() => String, 'Pass it to attendanceMarkByClaim.') secret!: string;
  @Has(() => ID, "The class's id.") classId!: string;
  @Has(() => String, "The class's name, with its label.") className!: string;
  @MayHave(
    () => CollegeType,
    "The class's college, to offer to someone who registers. Null when it has none.",
  )
  college!: CollegeType | null;
  @Has(() => DateTime, '15 minutes after the scan.') expiresAt!: Date;
}

@ObjectType('OwnScan', { description: 'What has become of your scan.' })
class OwnScanType {
  @Has(() => String, "The class's name, with its label.") className!: string;
  @Has(() => String, "The class's subject code.") subjectCode!: string;
  @MayHave(() => MarkStatusEnum, 'Your mark now. Null when you have none.') mark!: string | null;
  @MayHave(() => DateTime, 'Null when you have no mark.') markedAt!: Date | null;
  @Has(() => String, "The class's time zone.") timeZone!: string;
  @Has(() => Boolean, 'Whether it waits for your request to join to be approved.') held!: boolean;
  @Has(() => Boolean, 'Whether your request to join was rejected, and the scan with it.') rejected!: boolean;
}

@ArgsType()
class DeviceArgs {
  @MayHave(
    () => String,
    'A random id that the browser keeps. Marks that share one are flagged to the professor.',
  )
  device?: string;
}

@ArgsType()
class QrArgs extends DeviceArgs {
  @Has(() => String, "The QR's link, or the token after its #.") qrToken!: string;
}

@ArgsType()
class PassCodeArgs extends DeviceArgs {
  @Has(() => String, 'Six digits.') passCode!: string;
}

@ArgsType()
class ClaimArgs extends DeviceArgs {
  @Has(() => String, "A claim's secret.") claim!: string;
  @MayHave(() => Boolean, "Joins the class first if need be, under the class's own rule for approval.")
  join?: boolean;
}

const receipt: Record<string, [TypeOf, string]> = { checkIn: [() => CheckInType, 'The receipt.'] };
const NOTE =
  "A repeat succeeds. A pending student's mark is refused, but held until they are approved. For students.";

@Resolver()
export class CheckInResolver {
  @Query(() => OwnScanType, {
    nullable: true,
    description:
      "Where you stand with a QR's session. It marks nothing. Null when you are not in its class, and were not rejected. For students.",
  })
  myScan(@Ctx() { context }: Scope, @Arg('qrToken', () => String) qrToken: string) {
    return readOwnScan(context, { qrToken });
  }

  @Action(`Marks you present. ${NOTE}`, receipt)
  async attendanceMarkByQr(@Ctx() { context }: Scope, @Args(() => QrArgs) args: QrArgs) {
    return { checkIn: await markByQr(context, args) };
  }

  @Action(`Marks you present in the class of yours that shows this code. ${NOTE}`, receipt)
  async attendanceMarkByPassCode(@Ctx() { context }: Scope, @Args(() => PassCodeArgs) args: PassCodeArgs) {
    return { checkIn: await markByPassCode(context, args) };
  }

  @Action(`Marks you present at the time of the claim's scan. ${NOTE}`, receipt)
  async attendanceMarkByClaim(@Ctx() { context }: Scope, @Args(() => ClaimArgs) args: ClaimArgs) {
    return { checkIn: await markByClaim(context, args) };
  }

  @Action("Keeps a running session's QR good for someone who must first log in or join. Public.", {
    scanClaim: [() => ScanClaimType, 'The claim.'],
  })
  async scanClaimCreate(@Ctx() { context }: Scope, @Arg('qrToken', () => String) qrToken: string) {
    return { scanClaim: await createClaim(context, { qrToken }) };
  }
}
