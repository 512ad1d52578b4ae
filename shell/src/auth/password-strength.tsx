import { useEffect, useState } from 'react';
import { Muted } from '../../ui';
import type { judgePassword } from './judge-password';
import styles from './password-strength.module.css';

const WORDS = ['Very weak', 'Weak', 'Fair', 'Strong', 'Very strong'];

/** Advice only: it stops nobody. */
export function PasswordStrength({ password, personal }: { password: string; personal: string[] }) {
  const [judge, setJudge] = useState<typeof judgePassword>();
  const isBegun = password !== '';
  useEffect(() => {
    if (isBegun)
      import('./judge-password').then((loaded) => setJudge(() => loaded.judgePassword), console.warn);
  }, [isBegun]);
  const { score, isCommon } = (isBegun ? judge?.(password, personal) : undefined) ?? {};
  const advice = isCommon
    ? '. Many people use this one.'
    : score !== undefined && score < 3
      ? '. Try a few unrelated words.'
      : '';
  // Its room is kept from the start, so that the button below does not move under a thumb.
  return (
    <div className={styles.strength} aria-live="polite">
      {score !== undefined && (
        <>
          <meter aria-label="Strength" min={0} max={5} low={2.5} high={3.5} optimum={5} value={score + 1} />
          <Muted>
            {WORDS[score]}
            {advice}
          </Muted>
        </>
      )}
    </div>
  );
}
