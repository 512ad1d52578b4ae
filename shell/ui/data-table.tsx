import { clsx } from 'clsx';
import { ArrowDown, ArrowUp, ChevronsUpDown } from 'lucide-react';
import type { ReactNode } from 'react';
import { Choice } from './choice';
import styles from './data-table.module.css';
import { VisuallyHidden } from './layout';
import { useUrlParam } from './url-param';

export interface Column<Row> {
  id: string;
  label: string;
  cell: (row: Row) => ReactNode;
  /** What to sort by, or 'server' when the rows arrive in the order that `useSort` asked for. */
  sortBy?: ((row: Row) => string | number) | 'server';
  /** A number is right-aligned. On a phone, `full` takes a line of its own, and `actions` sit at the end. */
  kind?: 'number' | 'full' | 'actions';
}

const collator = new Intl.Collator('en-IN', { numeric: true });

export function useSort() {
  const [sort, setSort] = useUrlParam('sort');
  const descending = sort.startsWith('-');
  return {
    by: sort.replace(/^-/, ''),
    descending,
    set: setSort,
    toggle: (id: string) => setSort(sort === id ? `-${id}` : id),
  };
}

function sorted<Row>(rows: Row[], sortBy: Column<Row>['sortBy'], descending: boolean): Row[] {
  if (typeof sortBy !== 'function') return rows;
  return [...rows].sort(
    (one, other) => (descending ? -1 : 1) * collator.compare(String(sortBy(one)), String(sortBy(other))),
  );
}

interface Props<Row> {
  caption: string;
  columns: Column<Row>[];
  rows: Row[];
  rowKey: (row: Row) => string;
}

/** A table on a desk, and a list of cards on a phone, each headed by its first column. */
export function DataTable<Row>({ caption, columns, rows, rowKey }: Props<Row>) {
  const { by, descending, set, toggle } = useSort();
  const direction = descending ? 'descending' : 'ascending';
  const Arrow = descending ? ArrowDown : ArrowUp;
  if (rows.length === 0)
    return (
      <p className={styles.none} role="status">
        Nothing matches.
      </p>
    );

  const orders = columns.flatMap(({ id, label, sortBy }) =>
    sortBy === 'server' ? [[id, `${label}, rising`] as const, [`-${id}`, `${label}, falling`] as const] : [],
  );

  return (
    <>
      {orders.length > 0 && (
        <div className={styles.order}>
          <Choice
            label="Sort by"
            value={descending ? `-${by}` : by}
            options={[['', 'Usual order'], ...orders]}
            onChange={set}
          />
        </div>
      )}
      <table className={styles.table} aria-label={caption}>
        <thead>
          <tr>
            {columns.map(({ id, label, sortBy, kind }) => (
              <th
                key={id}
                scope="col"
                className={kind && styles[kind]}
                aria-sort={id === by ? direction : undefined}
              >
                {sortBy && (
                  <button type="button" onClick={() => toggle(id)}>
                    {label}
                    {id === by ? <Arrow size={14} aria-hidden /> : <ChevronsUpDown size={14} aria-hidden />}
                  </button>
                )}
                {!sortBy && (kind === 'actions' ? <VisuallyHidden>{label}</VisuallyHidden> : label)}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {sorted(rows, columns.find(({ id }) => id === by)?.sortBy, descending).map((row) => (
            <tr key={rowKey(row)}>
              {columns.map(({ id, label, cell, kind }) => (
                <td key={id} className={clsx(kind && styles[kind])} data-label={label}>
                  {cell(row)}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </>
  );
}
