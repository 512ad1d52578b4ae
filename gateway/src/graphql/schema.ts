import type { GraphQLSchema } from 'graphql';
import 'reflect-metadata';
import { buildSchemaSync } from 'type-graphql';
import { AccountResolver } from './resolvers/accounts';
import { AdminResolver } from './resolvers/admins';
import { ApiTokenResolver } from './resolvers/api-tokens';
import { ApprovalResolver } from './resolvers/approvals';
import { AttendanceDayResolver } from './resolvers/attendance-day';
import { AuditResolver } from './resolvers/audit';
import { BellsResolver } from './resolvers/bells';
import { CalendarResolver } from './resolvers/calendar';
import { CheckInResolver } from './resolvers/check-in';
import { ClassSettingsResolver } from './resolvers/class-settings';
import { ClassStudentResolver } from './resolvers/class-students';
import { ClassTeacherResolver } from './resolvers/class-teachers';
import { ClassFieldsResolver } from './resolvers/class-fields';
import { ClassResolver } from './resolvers/classes';
import { CollegeResolver } from './resolvers/colleges';
import { DepartmentResolver } from './resolvers/departments';
import { DutyHolderResolver, DutyResolver } from './resolvers/duties';
import { EnrollmentResolver } from './resolvers/enrollments';
import { ForecastResolver } from './resolvers/forecast';
import { LeaveStepResolver } from './resolvers/leave-steps';
import { LectureActionResolver } from './resolvers/lecture-actions';
import { LectureResolver } from './resolvers/lectures';
import { LinkResolver } from './resolvers/links';
import { MemberResolver } from './resolvers/members';
import { MoveResolver } from './resolvers/moves';
import { NextTermResolver } from './resolvers/next-term';
import { OverallResolver } from './resolvers/overall';
import { PolicyResolver } from './resolvers/policy';
import { ReportResolver } from './resolvers/reports';
import { CorrectionResolver, RequestResolver } from './resolvers/requests';
import { RollListResolver } from './resolvers/roll-lists';
import { DisagreementResolver, RollResolver } from './resolvers/rolls';
import { RosterResolver } from './resolvers/roster';
import { SessionActionResolver } from './resolvers/session-actions';
import { SessionResolver } from './resolvers/sessions';
import { SlotResolver } from './resolvers/slots';
import { StudentRecordResolver } from './resolvers/student-records';
import { SubjectResolver } from './resolvers/subjects';
import { SubscriptionResolver } from './resolvers/subscriptions';
import { TermResolver } from './resolvers/terms';
import { BrowserPairResolver } from './resolvers/browser-pairs';
import { SecurityResolver } from './resolvers/security';
import { SignInRulesResolver } from './resolvers/sign-in-rules';
import { GuardianResolver } from './resolvers/guardians';
import {
  ClassExternalIdResolver,
  IntegrationResolver,
  UserExternalIdResolver,
} from './resolvers/integrations';
import { MessageRulesResolver } from './resolvers/message-rules';
import { NoticeResolver } from './resolvers/notices';
import { CondonationResolver } from './resolvers/condonations';
import { ObjectionResolver } from './resolvers/objections';
import { OwnRulesResolver } from './resolvers/own-rules';
import { PublicationResolver } from './resolvers/publications';
import { RetentionResolver } from './resolvers/retention';
import { SetUpResolver } from './resolvers/set-up';

const unused = () => {
  throw new Error('Subscriptions here have their own feeds');
};

export function buildGraphqlSchema(): GraphQLSchema {
  return buildSchemaSync({
    resolvers: [
      AccountResolver,
      AdminResolver,
      ApiTokenResolver,
      ApprovalResolver,
      SignInRulesResolver,
      SecurityResolver,
      BrowserPairResolver,
      AttendanceDayResolver,
      AuditResolver,
      BellsResolver,
      CalendarResolver,
      CheckInResolver,
      ClassFieldsResolver,
      ClassResolver,
      ClassSettingsResolver,
      ClassStudentResolver,
      ClassTeacherResolver,
      CollegeResolver,
      SetUpResolver,
      CorrectionResolver,
      DepartmentResolver,
      DisagreementResolver,
      DutyHolderResolver,
      DutyResolver,
      EnrollmentResolver,
      ForecastResolver,
      LeaveStepResolver,
      LectureActionResolver,
      LectureResolver,
      LinkResolver,
      MemberResolver,
      MoveResolver,
      NextTermResolver,
      OverallResolver,
      PolicyResolver,
      ReportResolver,
      RequestResolver,
      RollListResolver,
      RollResolver,
      RosterResolver,
      SessionActionResolver,
      SessionResolver,
      SlotResolver,
      StudentRecordResolver,
      SubjectResolver,
      SubscriptionResolver,
      TermResolver,
      NoticeResolver,
      PublicationResolver,
      ObjectionResolver,
      CondonationResolver,
      OwnRulesResolver,
      RetentionResolver,
      MessageRulesResolver,
      GuardianResolver,
      IntegrationResolver,
      UserExternalIdResolver,
      ClassExternalIdResolver,
    ],
    // Use cases validate, for both transports.
    validate: false,
    // Apollo checks the schema as it starts, and does so without running an introspection query.
    skipCheck: true,
    // type-graphql insists on one as soon as there is a subscription.
    pubSub: { publish: unused, subscribe: unused },
  });
}
