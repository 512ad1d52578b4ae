import { useRef, useState } from 'react';
import { Button } from './button';
import { Muted, Row } from './layout';

interface Paging {
  first: number;
  after: string | null;
  index: number;
  turn: (cursor: string | null) => void;
}

/** The place in a list that the server pages. It goes back to the start when `filters` change. */
export function usePager(first: number, filters: unknown): Paging {
  const key = JSON.stringify(filters);
  const [trail, setTrail] = useState({ key, cursors: [] as string[] });
  const cursors = trail.key === key ? trail.cursors : [];
  return {
    first,
    after: cursors.at(-1) ?? null,
    index: cursors.length,
    turn: (cursor) => setTrail({ key, cursors: cursor ? [...cursors, cursor] : cursors.slice(0, -1) }),
  };
}

interface Props {
  paging: Paging;
  list: { totalCount: number; pageInfo: { hasNextPage: boolean; endCursor: string | null } };
}

/** Put it straight after its list, whose top it brings back into view. */
export function Pager({ paging: { first, index, turn }, list: { totalCount, pageInfo } }: Props) {
  const self = useRef<HTMLDivElement>(null);
  if (index === 0 && !pageInfo.hasNextPage) return null;
  function turnTo(cursor: string | null) {
    turn(cursor);
    const list = self.current?.previousElementSibling;
    if (list && list.getBoundingClientRect().top < 0) list.scrollIntoView();
  }
  const [from, to] = [index * first + 1, (index + 1) * first].map((row) => Math.min(row, totalCount));
  return (
    <div ref={self}>
      <Row justify="between">
        <Muted>
          {from}–{to} of {totalCount.toLocaleString('en-IN')}
        </Muted>
        <Row>
          <Button disabled={index === 0} onClick={() => turnTo(null)}>
            Previous
          </Button>
          <Button disabled={!pageInfo.hasNextPage} onClick={() => turnTo(pageInfo.endCursor)}>
            Next
          </Button>
        </Row>
      </Row>
    </div>
  );
}
