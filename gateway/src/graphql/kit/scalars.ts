import {
  COUNT_STARTS,
  DESKS,
  DOUBTS,
  DUTY_KINDS,
  EFFECTS,
  ENROLLMENT_STATUSES,
  ERROR_STATUSES,
  isUserErrorCode,
  LEAVE_KINDS,
  LECTURE_STATES,
  MARK_METHODS,
  MARK_STATUSES,
  OUTCOMES,
  REQUEST_STATES,
  ROLES,
  SESSION_STATES,
  SHORTAGE_ORDERS,
  SHORTFALLS,
  STANDINGS,
  USER_ORDERS,
  USER_STATUSES,
} from '@haazir/schema';
import { GraphQLError, GraphQLScalarType } from 'graphql';
import { registerEnumType } from 'type-graphql';

/** Input is passed on as text, so that the use case can refuse a bad one as a user error, with its field. */
function textScalar(name: string, description: string): GraphQLScalarType {
  return new GraphQLScalarType({
    name,
    description,
    serialize: (value) => (value instanceof Date ? value.toISOString() : value),
    parseValue(value) {
      if (typeof value === 'string') return value;
      throw new GraphQLError(`${name} must be a string`);
    },
  });
}

export const DateTime = textScalar(
  'DateTime',
  'An ISO 8601 instant. As input it needs an offset: 2030-05-20T09:00:00+05:30.',
);
export const Day = textScalar('Day', "A calendar day in the college's time zone, as YYYY-MM-DD.");

/** Values are spelt as in REST, so that one constant serves a client of both. */
export function enumOf(name: string, values: readonly string[], description: string): object {
  const members = Object.fromEntries(values.map((value) => [value, value]));
  registerEnumType(members, { name, description });
  return members;
}

export const RoleEnum = enumOf('Role', ROLES, 'What an account may do.');
export const EnrollmentStatusEnum = enumOf(
  'EnrollmentStatus',
  ENROLLMENT_STATUSES,
  'A rejected request is deleted. A removed student is listed only when asked for.',
);
export const SessionStateEnum = enumOf(
  'SessionState',
  SESSION_STATES,
  'Open until ended, or until its end time passes.',
);
export const MarkStatusEnum = enumOf(
  'MarkStatus',
  MARK_STATUSES,
  'Late counts as present. Excused is not counted.',
);
export const MarkMethodEnum = enumOf('MarkMethod', MARK_METHODS, 'How a mark was made.');
export const OutcomeEnum = enumOf(
  'Outcome',
  OUTCOMES,
  'What became of a student at a session: their mark, or else the kind of their leave, or else absent.',
);
export const EffectEnum = enumOf('Effect', EFFECTS, 'How an outcome counts. LeftOut is not counted.');
export const CountStartEnum = enumOf(
  'CountStart',
  COUNT_STARTS,
  'Whether sessions that ended before a student asked to join count against them: with class, they do.',
);
export const ShortfallEnum = enumOf(
  'Shortfall',
  SHORTFALLS,
  'Below requirement overall, or in at least one subject.',
);
export const ShortageOrderEnum = enumOf(
  'ShortageOrder',
  SHORTAGE_ORDERS,
  'What a shortage list can be sorted by. Figures go by their exact share, lowest first, and those with no sessions last.',
);
export const StandingEnum = enumOf('Standing', STANDINGS, 'Condonable and below are both below requirement.');
export const LeaveKindEnum = enumOf(
  'LeaveKind',
  LEAVE_KINDS,
  'Where leave overlaps, duty wins, and then medical.',
);
export const LectureStateEnum = enumOf(
  'LectureState',
  LECTURE_STATES,
  'NotTaken is over with no session, and counts against nobody.',
);
export const RequestStateEnum = enumOf('RequestState', REQUEST_STATES, 'A withdrawn request is deleted.');
export const DutyKindEnum = enumOf(
  'DutyKind',
  DUTY_KINDS,
  'An adviser has students, a head a department, and the others the college.',
);
export const DoubtEnum = enumOf(
  'Doubt',
  DOUBTS,
  "A scan came from a browser that is not the student's usual one, or was another student's first.",
);
export const DeskEnum = enumOf('Desk', DESKS, 'Who decides a step of a leave request.');
export const UserOrderEnum = enumOf('UserOrder', USER_ORDERS, 'What a list of accounts can be sorted by.');
export const UserStatusEnum = enumOf(
  'UserStatus',
  USER_STATUSES,
  'Unconfirmed is self-registered and not vouched for. NotActivated has no password yet.',
);
export const UserErrorCodeEnum = enumOf(
  'UserErrorCode',
  Object.keys(ERROR_STATUSES).filter(isUserErrorCode),
  'Why a mutation was refused. More may be added.',
);
