import { useRef, useState } from 'react';
import { Button } from './button';
import { Muted, Row } from './layout';
import { PAGE_PARAM, useUrlParam } from './url-param';

interface Paging {
  first: number;
  after: string | null;
  index: number;
  turn: (cursor: string | null) => void;
}

function pagingOf(first: number, cursors: string[], keep: (cursors: string[]) => void): Paging {
  return {
    first,
    after: cursors[cursors.length - 1] ?? null,
    index: cursors.length,
    turn: (cursor) => keep(cursor ? [...cursors, cursor] : cursors.slice(0, -1)),
  };
}

/** The place in a list that has no address of its own. It goes back to the start when `filters` change. */
export function usePager(first: number, filters: unknown): Paging {
  const key = JSON.stringify(filters);
  const [trail, setTrail] = useState({ key, cursors: [] as string[] });
  return pagingOf(first, trail.key === key ? trail.cursors : [], (cursors) => setTrail({ key, cursors }));
}

/** The place in a page's main list, kept in the address beside its filters. */
export function useUrlPager(first: number): Paging {
  const [trail, setTrail] = useUrlParam(PAGE_PARAM);
  return pagingOf(first, trail ? trail.split('.') : [], (cursors) => setTrail(cursors.join('.')));
}

interface Props {
  paging: Paging;
  list: { totalCount: number; pageInfo: { hasNextPage: boolean; endCursor: string | null } };
}

/** Put it straight after its list, whose top it brings back into view. */
export function Pager({ paging: { first, after, index, turn }, list: { totalCount, pageInfo } }: Props) {
  const self = useRef<HTMLDivElement>(null);
  if (index === 0 && !pageInfo.hasNextPage) return null;
  function turnTo(cursor: string | null) {
    // Until the page that was asked for has arrived, the list still ends where that one starts.
    if (cursor && cursor === after) return;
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
