/** What can be listened to on the event bus. */
export const topics = {
  /** A session's marks changed. */
  marks: (sessionId: string) => `marks:${sessionId}`,
  /** A class's details or sessions changed: news for everyone in it. */
  class: (classId: string) => `class:${classId}`,
  /** A class's roster changed: news for its staff alone, or 500 joins would wake 500 phones 500 times. */
  roster: (classId: string) => `roster:${classId}`,
  /** Something of one person's changed: which classes they have, or a mark of theirs. */
  person: (userId: string) => `person:${userId}`,
  /** A notice of theirs came, went or was read. */
  notices: (userId: string) => `notices:${userId}`,
  /** Something has been queued. */
  outbox: 'outbox',
  /** A token of this user may have been revoked. */
  access: (userId: string) => `access:${userId}`,
};
