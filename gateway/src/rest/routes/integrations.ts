import { z } from 'zod';
import { changesInput, readChanges, RECORD_KINDS } from '../../domain/integrations/change-feed';
import { unsubscribeGuardian, unsubscribeInput } from '../../domain/people/guardians';
import { route, type Route } from '../route';

export const integrationRoutes: Route[] = [
  route({
    call: 'GET /admin/changes',
    summary:
      "What has changed since a cursor, deletions included. With no cursor, all of the college's records.",
    role: 'college_admin',
    takes: changesInput,
    answers: z.object({
      changes: z.array(
        z.object({
          type: z.enum(RECORD_KINDS),
          id: z.string(),
          deleted: z.boolean(),
          data: z.record(z.string(), z.unknown()).nullable(),
        }),
      ),
      cursor: z.string(),
      hasMore: z.boolean(),
    }),
    handle: readChanges,
  }),
  route({
    call: 'POST /unsubscribe',
    summary:
      "Stop a guardian's messages, by the key in their mail. This is RFC 8058's one click, so the body is ignored.",
    role: 'anyone',
    takes: unsubscribeInput,
    takesFile: true,
    maxBytes: 4096,
    answers: z.object({ message: z.string() }),
    handle: (context, input) => unsubscribeGuardian(context, input).then(() => ({ message: 'Unsubscribed' })),
  }),
];
