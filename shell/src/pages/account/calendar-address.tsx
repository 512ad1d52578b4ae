import { useState } from 'react';
import { graphql } from '../../../generated';
import { useCommand, usePageQuery } from '../../../sdk';
import { Button, Card, ConfirmDialog, CopyButton, Muted, Row, Stack, Titled } from '../../../ui';

const ADDRESS = graphql(`
  query CalendarAddress {
    hasTimetable
    viewer {
      id
      calendarUrl
    }
  }
`);

const RESET = graphql(`
  mutation ResetCalendarAddress {
    result: calendarUrlReset {
      __typename
    }
  }
`);

export function CalendarAddress() {
  const { data, reload } = usePageQuery(ADDRESS, {});
  const reset = useCommand(RESET);
  const [asking, setAsking] = useState(false);
  const address = data?.hasTimetable && data.viewer.calendarUrl;
  if (!address) return null;
  return (
    <Card title="Your Lectures in a Calendar">
      <Stack>
        <Muted>
          In Google Calendar choose From URL, and in Outlook or on an iPhone, Subscribe. Changes follow by
          themselves, though an app may take hours to look. Whoever has this address sees your timetable, but
          no codes or marks.
        </Muted>
        <Titled title={address} />
        <Row>
          <CopyButton text={address} label="Copy Address" />
          <Button variant="quiet" onClick={() => setAsking(true)}>
            Reset Address
          </Button>
        </Row>
      </Stack>
      {asking && (
        <ConfirmDialog
          harmless
          title="Reset Calendar Address"
          question="The old address will stop working, in your own calendar apps too."
          confirmLabel="Reset"
          fallback="Failed to reset the address. Please try again."
          onConfirm={() => reset({}).then(reload)}
          onClose={() => setAsking(false)}
        />
      )}
    </Card>
  );
}
