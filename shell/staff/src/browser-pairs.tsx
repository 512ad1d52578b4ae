import { Card, formatDate, Muted, RowList, Titled } from '../../ui';
import { graphql } from '../generated';
import type { BrowserPairFragment } from '../generated/graphql';

graphql(`
  fragment BrowserPair on BrowserPair {
    names
    sessionCount
    lastAt
  }
`);

/** Of a class, or of a student. With none, nothing is shown. */
export function BrowserPairs({ pairs }: { pairs: BrowserPairFragment[] }) {
  return (
    pairs.length > 0 && (
      <Card
        title="Often marked from one browser"
        footer={<Muted>This proves nothing: two students may share a phone, and both be in the room.</Muted>}
        flush
      >
        <RowList>
          {pairs.map(({ names, sessionCount, lastAt }, index) => (
            <li key={index}>
              <Titled title={names.map((name) => name ?? 'a student who is not in your care').join(', and ')}>
                {sessionCount} sessions, the last on {formatDate(lastAt)}
              </Titled>
            </li>
          ))}
        </RowList>
      </Card>
    )
  );
}
