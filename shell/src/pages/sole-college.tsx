import { useQuery } from '@apollo/client/react';
import { graphql } from '../../generated';
import styles from './sole-college.module.css';

const SOLE_COLLEGE = graphql(`
  query SoleCollege {
    soleCollege {
      collegeName
      crest
    }
  }
`);

/** Whose server this is, where it has one college. Logging in never waits for it. */
export function SoleCollege({ otherwise }: { otherwise: string }) {
  const college = useQuery(SOLE_COLLEGE).data?.soleCollege;
  return (
    <div className={styles.college}>
      {college?.crest && <img src={college.crest} alt="" />}
      {college ? <strong>{college.collegeName}</strong> : otherwise}
    </div>
  );
}
