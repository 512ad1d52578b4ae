import { formatDateTime } from '@haazir/schema';
import { useState } from 'react';
import { type UnsentCall, unsentCalls } from '../../sdk/unsent';
import { useShelf } from '../../sdk/use-shelf';
import { Banner, Button, plural, Row } from '../../ui';
import { useLogin } from '../auth/use-login';
import styles from './unsent-bar.module.css';

export function countOf(calls: UnsentCall[]): string {
  const nouns = [...new Set(calls.map(({ noun }) => noun))];
  return nouns.map((noun) => plural(calls.filter((call) => call.noun === noun).length, noun)).join(' and ');
}

function nameOf({ label, moments, clock }: UnsentCall, timeZone?: string): string {
  return `${label} (${formatDateTime(Math.min(...Object.values(moments)) + (clock?.offset ?? 0), timeZone)})`;
}

function Refused({ call, owner, timeZone }: { call: UnsentCall; owner: string; timeZone?: string }) {
  const [discarding, setDiscarding] = useState(false);
  const actions = discarding ? (
    <Row>
      <Button onClick={() => setDiscarding(false)}>Keep It</Button>
      <Button variant="danger" onClick={() => void unsentCalls.remove(owner, call.id)}>
        Discard for Good
      </Button>
    </Row>
  ) : (
    <Row>
      <Button onClick={() => void unsentCalls.put(owner, { ...call, refusal: undefined })}>Send Again</Button>
      <Button onClick={() => setDiscarding(true)}>Discard</Button>
    </Row>
  );
  return (
    <Banner type="error" action={actions}>
      {nameOf(call, timeZone)} was not accepted. {call.refusal}
    </Banner>
  );
}

/** What is still waiting on this device. A visitor who is not logged in is told only how much. */
export function UnsentBar() {
  const user = useLogin()?.user;
  const calls = useShelf(unsentCalls, user?.id) ?? [];
  const waiting = calls.filter(({ refusal }) => !refusal);
  if (calls.length === 0) return null;
  return (
    <aside className={styles.bar} aria-label="Not sent yet">
      {!user && (
        <Banner type="warning">
          {countOf(calls)} on this device will be sent when the person who made{' '}
          {calls.length === 1 ? 'it' : 'them'} logs in.
        </Banner>
      )}
      {user && waiting.length > 0 && (
        <Banner type="warning">
          {countOf(waiting)} waiting to be sent:{' '}
          {waiting.map((call) => nameOf(call, user.timeZone)).join('; ')}.
        </Banner>
      )}
      {user &&
        calls.map(
          (call) =>
            call.refusal && <Refused key={call.id} call={call} owner={user.id} timeZone={user.timeZone} />,
        )}
    </aside>
  );
}
