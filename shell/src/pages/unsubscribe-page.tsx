import { useState } from 'react';
import { graphql } from '../../generated';
import { useCommand } from '../../sdk';
import { Banner, Button, Card, Page, Stack, useAction, useUrlParam } from '../../ui';

const UNSUBSCRIBE = graphql(`
  mutation UnsubscribeGuardian($key: String!) {
    result: guardianUnsubscribe(key: $key) {
      __typename
    }
  }
`);

/** It takes a press, since mail scanners open every link. */
export function UnsubscribePage() {
  const [key] = useUrlParam('key');
  const unsubscribe = useCommand(UNSUBSCRIBE);
  const [isDone, setDone] = useState(false);
  const stop = useAction(
    () => unsubscribe({ key }).then(() => setDone(true)),
    'Failed to reach Haazir. Please try again.',
  );
  return (
    <Page title="Stop Messages" narrow>
      {stop.error && <Banner type="error">{stop.error}</Banner>}
      {isDone ? (
        <Banner type="success">
          You will get no more of these messages. To have them again, ask the college's office.
        </Banner>
      ) : (
        <Card>
          <Stack>
            <p>
              This stops the college's statements and word of absence about this student. It may still send
              you a letter.
            </p>
            <Button variant="primary" wide busy={stop.busy} onClick={() => stop.run()}>
              Unsubscribe
            </Button>
          </Stack>
        </Card>
      )}
    </Page>
  );
}
