import { Link, useLocation } from 'react-router';
import { Badge } from './badge';
import { Titled } from './layout';
import styles from './layout.module.css';
import { matches } from './search-box';
import { useTermParam } from './term-filter';

interface Student {
  name: string;
  email: string;
  rollNumber: string | null;
  status?: string;
}

/** Where the pages that are on screen begin: `/professor`, `/admin` or `/office`. */
export function useHome(): string {
  return `/${useLocation().pathname.split('/')[1]}`;
}

/** A student's name, which leads to their page, for the term that is on screen. */
export function StudentLink({ student: { id, name } }: { student: { id: string; name: string } }) {
  const termId = useTermParam();
  return (
    <Link className={styles.mention} to={`${useHome()}/students/${id}${termId ? `?term=${termId}` : ''}`}>
      {name}
    </Link>
  );
}

/** A student as every list shows one, with what tells namesakes apart. */
export function StudentName({
  student: { name, rollNumber, email, status },
  linkTo,
}: {
  student: Student;
  linkTo?: string;
}) {
  return (
    <Titled title={linkTo ? <StudentLink student={{ id: linkTo, name }} /> : name}>
      {[rollNumber, email].filter(Boolean).join(' · ')}{' '}
      {status === 'deactivated' && <Badge>Deactivated</Badge>}
    </Titled>
  );
}

export function matchesStudent(search: string, { name, email, rollNumber }: Student): boolean {
  return matches(search, name, email, rollNumber);
}
