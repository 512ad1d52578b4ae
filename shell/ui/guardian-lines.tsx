import { formatDate, GUARDIAN_MESSAGE_STATES, type GuardianMessageState } from '@haazir/schema';
import { Muted, Titled } from './layout';
import { Disclosure, Prose } from './prose';

interface Guardian {
  name: string;
  email: string | null;
  phone: string | null;
  basis: string | null;
  unsubscribedAt: string | null;
}

export function GuardianName({
  guardian: { name, email, phone, basis, unsubscribedAt },
}: {
  guardian: Guardian;
}) {
  const why = unsubscribedAt
    ? 'Has asked for no more messages.'
    : basis
      ? `Basis: ${basis}`
      : 'The college sends them nothing by itself.';
  return (
    <Titled title={name}>
      <Prose>{`${[email, phone].filter(Boolean).join(' · ')}\n${why}`}</Prose>
    </Titled>
  );
}

interface Message extends Record<'id' | 'createdAt' | 'recipient' | 'subject' | 'text', string> {
  state: GuardianMessageState;
}

/** Items of a `RowList`: what went to a student's guardians. */
export function GuardianMessageLines({ messages, zone }: { messages: Message[]; zone?: string }) {
  return messages.map(({ id, createdAt, recipient, subject, text, state }) => (
    <li key={id}>
      <Disclosure summary={`${formatDate(createdAt, zone)} · ${subject} · To ${recipient}`}>
        <Muted>{GUARDIAN_MESSAGE_STATES[state]}.</Muted>
        <Prose>{text}</Prose>
      </Disclosure>
    </li>
  ));
}
