export const ENROLLMENT_STATUSES = ['pending', 'approved', 'removed'] as const;
export type EnrollmentStatus = (typeof ENROLLMENT_STATUSES)[number];

export function joinMessage(status: EnrollmentStatus): string {
  return status === 'approved'
    ? 'Successfully joined the class!'
    : 'Enrollment request sent. Waiting for professor approval.';
}

export const SESSION_STATES = ['open', 'ended'] as const;
export type SessionState = (typeof SESSION_STATES)[number];

export const MARK_STATUSES = ['present', 'late', 'absent', 'excused'] as const;
export type MarkStatus = (typeof MARK_STATUSES)[number];

export const MARK_METHODS = ['qr', 'code', 'hand'] as const;
export type MarkMethod = (typeof MARK_METHODS)[number];

export const REQUEST_STATES = ['pending', 'approved', 'rejected'] as const;
export type RequestState = (typeof REQUEST_STATES)[number];

export const USER_ORDERS = ['name', 'rollNumber', 'role', 'createdAt'] as const;

export const USER_STATUSES = ['active', 'unconfirmed', 'notActivated', 'deactivated'] as const;
export type UserStatus = (typeof USER_STATUSES)[number];
