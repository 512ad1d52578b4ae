import * as z from 'zod';
import { LETTER_VARIABLES } from '../guardians';
import { SERVICE_SCOPES, type ServiceScope, WEBHOOK_EVENTS, type WebhookEvent } from '../integrations';
import { TEXT_LIMITS } from '../limits';
import { NOTICE_KINDS } from '../notices';
import { email } from './accounts';
import { flag, optional, text, wholeNumber } from './fields';

const time = (label: string) =>
  z.iso.time({ precision: -1, error: `${label} must be a time, such as 22:00` });
const basis = optional(text('Basis', { max: TEXT_LIMITS.description }));

export const noticeChoicesInput = z.object({
  quietFrom: time('Quiet from'),
  quietUntil: time('Quiet until'),
  kinds: z.array(z.object({ kind: z.enum(NOTICE_KINDS), mail: flag('Mail'), push: flag('Push') })).max(50),
});

export const messageRulesInput = z
  .object({
    mailsNotices: flag('Mail'),
    pushesNotices: flag('Push'),
    leastSessions: wholeNumber('Least sessions', 1, 200),
    guardianBasis: basis,
    sendsStatements: flag('Statements'),
    absenceDays: optional(wholeNumber('Days of absence', 2, 30)),
  })
  .refine(
    ({ guardianBasis, sendsStatements, absenceDays }) => guardianBasis ?? !(sendsStatements || absenceDays),
    { path: ['guardianBasis'], error: 'Record on what basis the college writes to guardians' },
  );

export const phone = text('Phone', { max: TEXT_LIMITS.code }).regex(
  /^\+?\(?(\d[ ()-]*){7,15}$/,
  'Phone must be one number, such as +91 98765 43210',
);

export const guardianInput = z
  .object({
    name: text('Name', { max: TEXT_LIMITS.name }),
    email: optional(email),
    phone: optional(phone),
    basis,
    hasAskedAgain: optional(flag('Asked again')),
  })
  .refine((given) => given.email ?? given.phone, {
    path: ['email'],
    error: 'Give an address or a phone number',
  });

export const CREST_BYTES = 150_000;

export const stationeryInput = z.object({
  letterhead: optional(text('Letterhead', { max: 400 })),
  crest: optional(
    z
      .string()
      .max((CREST_BYTES * 4) / 3 + 30, `The crest must be at most ${CREST_BYTES / 1000} kB`)
      .regex(
        /^data:image\/(png;base64,iVBORw0KGg|jpeg;base64,\/9j\/)[\w+/]+=*$/,
        'The crest must be a PNG or JPEG picture',
      ),
  ),
  letter: optional(
    text('Letter', { max: 3000 }).refine(
      (words) =>
        [...words.matchAll(/\{(\w*)\}/g)].every(([, name]) =>
          LETTER_VARIABLES.some((known) => known === name),
        ),
      `In braces the letter can name only ${LETTER_VARIABLES.join(', ')}`,
    ),
  ),
});

function someOf<Name extends string>(names: Record<Name, string>, what: string) {
  const all = Object.keys(names) as Name[];
  return z
    .array(z.enum(all, `Each ${what} must be one of ${all.join(', ')}`))
    .min(1, `Choose at least one ${what}`)
    .transform((chosen) => all.filter((name) => chosen.includes(name)));
}

export const webAddress = text('Address', { max: 2000 }).pipe(
  z.url({ protocol: /^https?$/, error: 'The address must begin with https://' }),
);

export const webhookInput = z.object({
  url: webAddress,
  events: someOf<WebhookEvent>(WEBHOOK_EVENTS, 'event'),
});

export const serviceTokenInput = z.object({
  name: text('Name', { max: TEXT_LIMITS.name }),
  scopes: someOf<ServiceScope>(SERVICE_SCOPES, 'scope'),
  days: wholeNumber('Days until it expires', 1, 730),
});

export const externalId = optional(text('External ID', { max: TEXT_LIMITS.name }));
