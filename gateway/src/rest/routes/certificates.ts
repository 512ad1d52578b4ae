import { CERTIFICATE_LIMITS } from '@haazir/schema';
import { z } from 'zod';
import { can } from '../../domain/access/capabilities';
import {
  addCertificate,
  addCondonationCertificate,
  certificateOptions,
  openCertificate,
} from '../../domain/requests/certificates';
import { route, type Route } from '../route';

const uploadRoute = (kind: string, what: string, add: typeof addCertificate) =>
  route({
    call: `POST /student/${kind}/:id/certificates`,
    summary: `Add a certificate to ${what}: a PDF, JPEG or PNG of up to 2 MB, sent as the body.`,
    role: 'student',
    takes: certificateOptions,
    takesFile: true,
    maxBytes: CERTIFICATE_LIMITS.bytes,
    creates: true,
    answers: z.object({
      certificate: z.object({ id: z.string(), _id: z.string(), name: z.string(), size: z.int() }),
    }),
    async handle(context, input) {
      const { id, name, size } = await add(context, input);
      return { certificate: { id, _id: id, name, size } };
    },
  });

export const certificateRoutes: Route[] = [
  uploadRoute('leave', 'a pending leave request', addCertificate),
  uploadRoute('condonations', 'an undecided application for condonation', addCondonationCertificate),
  {
    call: 'GET /certificates/:id',
    summary: 'Download a certificate, as its student or one of its deciders. Each opening is audited.',
    role: can.viewLeave,
    contentType: 'application/pdf',
    otherTypes: ['image/jpeg', 'image/png'],
    async download(context, { id }) {
      const { name, contentType, content } = await openCertificate(context, { id });
      return { fileName: name, contentType, content };
    },
  },
];
