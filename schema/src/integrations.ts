export const WEBHOOK_EVENTS = {
  'session.ended': 'A session has ended',
  'marks.changed': 'Marks were changed by hand',
  'leave.decided': 'Leave was decided',
  'standing.changed': "A student's standing has changed",
  'guardian.message': 'A message for a guardian',
};
export type WebhookEvent = keyof typeof WEBHOOK_EVENTS;

export const SERVICE_SCOPES = {
  'changes:read': 'Follow the feed of changes',
  'attendance:read': 'Read people, classes and figures',
  'people:write': 'Add, import and edit people',
  'classes:write': 'Add and import subjects, classes and timetables',
};
export type ServiceScope = keyof typeof SERVICE_SCOPES;
