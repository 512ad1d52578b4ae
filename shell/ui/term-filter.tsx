import { Choice } from './choice';
import { useUrlParam } from './url-param';

/** The term that the address names. With none, a page covers the open terms. */
export function useTermParam(): string | undefined {
  return useUrlParam('term')[0] || undefined;
}

interface Props {
  terms: { id: string; name: string; closedAt: string | null }[] | undefined;
  /** What choosing no term means. */
  none?: string;
}

/** It is not shown until there is something to choose. */
export function TermFilter({ terms = [], none = 'Open terms' }: Props) {
  const [value, setValue] = useUrlParam('term');
  const options = terms.map(({ id, name, closedAt }) => [id, closedAt ? `${name} (closed)` : name] as const);
  if (!value && terms.length < 2 && !terms[0]?.closedAt) return null;
  return <Choice label="Term" value={value} options={[['', none], ...options]} onChange={setValue} />;
}
