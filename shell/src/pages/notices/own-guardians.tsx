import { graphql } from '../../../generated';
import { usePageQuery } from '../../../sdk';
import { Card, GuardianMessageLines, GuardianName, Loaded, Muted, RowList } from '../../../ui';

const GUARDIANS = graphql(`
  query OwnGuardians {
    inbox {
      ...Inbox
    }
    guardians {
      id
      name
      email
      phone
      basis
      unsubscribedAt
    }
    guardianMessages(first: 200) {
      nodes {
        id
        createdAt
        recipient
        subject
        text
        state
      }
    }
  }
`);

export function OwnGuardians({ zone }: { zone?: string }) {
  return (
    <Loaded query={usePageQuery(GUARDIANS, {})} failure="Failed to load your guardians. Please try again.">
      {({ guardians, guardianMessages }) => (
        <>
          <Card
            title="Who Is Told"
            footer={<Muted>Your college's office keeps this list. Ask it to correct anything.</Muted>}
            flush
          >
            <RowList>
              {guardians.map((guardian) => (
                <li key={guardian.id}>
                  <GuardianName guardian={guardian} />
                </li>
              ))}
              {guardians.length === 0 && <li>Nobody.</li>}
            </RowList>
          </Card>
          <Card title="What Was Sent" flush>
            <RowList>
              <GuardianMessageLines messages={guardianMessages.nodes} zone={zone} />
              {guardianMessages.nodes.length === 0 && <li>Nothing.</li>}
            </RowList>
          </Card>
        </>
      )}
    </Loaded>
  );
}
