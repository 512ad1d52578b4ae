import { Link, NavLink, useSearchParams } from 'react-router';
import styles from './tabs.module.css';
import { withParam } from './url-param';

interface Props {
  label: string;
  /** The address's parameter that holds the choice. The tab whose value is empty is the default. */
  param: string;
  tabs: (readonly [value: string, label: string])[];
}

/** On a phone the row scrolls. The current tab is put in the middle, so that its neighbours show on both sides. */
function showCurrent(row: HTMLElement | null): void {
  const current = row?.querySelector<HTMLElement>('[aria-current]');
  if (row && current)
    row.scrollLeft = current.offsetLeft - row.offsetLeft - (row.clientWidth - current.clientWidth) / 2;
}

/** Views of one page. They are links, so each has an address. */
export function Tabs({ label, param, tabs }: Props) {
  const [params] = useSearchParams();
  const current = tabs.find(([value]) => value === params.get(param))?.[0] ?? '';

  const addressOf = (value: string) => ({ search: withParam(params, param, value).toString() });
  return (
    <nav ref={showCurrent} className={styles.tabs} aria-label={label}>
      {tabs.map(([value, text]) => (
        <Link key={value} to={addressOf(value)} replace aria-current={value === current || undefined}>
          {text}
        </Link>
      ))}
    </nav>
  );
}

/** The same, for sibling pages. */
export function PathTabs({
  label,
  tabs,
}: {
  label: string;
  tabs: readonly (readonly [path: string, label: string])[];
}) {
  return (
    <nav ref={showCurrent} className={styles.tabs} aria-label={label}>
      {tabs.map(([path, text]) => (
        <NavLink key={path} to={path} end>
          {text}
        </NavLink>
      ))}
    </nav>
  );
}

/** The choice between current classes and archived ones, kept as `?show=archived`. */
export function ArchiveTabs() {
  return (
    <Tabs
      label="Which classes"
      param="show"
      tabs={[
        ['', 'Current'],
        ['archived', 'Archived'],
      ]}
    />
  );
}
