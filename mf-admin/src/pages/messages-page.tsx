import { useCommand, useHost, usePageQuery } from '@haazir/shell/sdk';
import { Button, Card, Columns, ConfirmDialog, Loaded, Muted, plural, Prose } from '@haazir/shell/ui';
import { Send } from 'lucide-react';
import { useState } from 'react';
import { graphql } from '../../generated';
import { MessageRulesForm } from '../features/messages/message-rules-form';
import { CollegeSection } from './college-section';

const MESSAGES = graphql(`
  query MessagesPage {
    mailAvailable
    sampleStatement
    messageRules {
      ...MessageRules
    }
  }
`);

const SEND = graphql(`
  mutation SendStatements {
    result: statementsSend {
      sentCount
    }
  }
`);

export function MessagesPage() {
  const query = usePageQuery(MESSAGES, {}, { fresh: true });
  const [send, { notify }] = [useCommand(SEND), useHost()];
  const [asking, setAsking] = useState(false);
  async function sendNow() {
    const { sentCount } = await send({});
    const message =
      sentCount > 0
        ? `${plural(sentCount, 'statement is', 'statements are')} on the way.`
        : 'Nothing was sent: every guardian who can be reached has had it.';
    notify({ type: sentCount > 0 ? 'success' : 'info', message });
  }
  return (
    <CollegeSection
      title="Messages"
      subtitle="Everyone has an inbox in Haazir. Here you choose what also leaves the building."
    >
      <Loaded query={query} failure="Failed to load college details. Please try again.">
        {({ messageRules, sampleStatement, mailAvailable }) => (
          <Columns>
            <MessageRulesForm rules={messageRules} mailAvailable={mailAvailable} />
            <Card
              title="A Statement for Last Month"
              footer={
                messageRules.sendsStatements &&
                sampleStatement && (
                  <Button icon={Send} onClick={() => setAsking(true)}>
                    Send Last Month's Now
                  </Button>
                )
              }
            >
              {sampleStatement ? (
                <Prose>{sampleStatement}</Prose>
              ) : (
                <Muted>
                  One shows here once a student with a guardian has had a month of sessions. Add guardians on
                  a student's page, or from the people sheet.
                </Muted>
              )}
            </Card>
          </Columns>
        )}
      </Loaded>
      {asking && (
        <ConfirmDialog
          title="Send Statements"
          question="Send last month's statement to every guardian who has not had it?"
          confirmLabel="Send"
          harmless
          fallback="Failed to send the statements. Please try again."
          onConfirm={sendNow}
          onClose={() => setAsking(false)}
        />
      )}
    </CollegeSection>
  );
}
