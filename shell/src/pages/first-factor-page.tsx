import { Link } from 'react-router';
import { Button, Muted, Page } from '../../ui';
import { useLogin } from '../auth/use-login';
import { SecondFactors } from './account/second-factors';
import { useOwnSecurity } from './account/use-verified';

/** Stands in front of the office, in a college that requires a second factor. */
export function FirstFactorPage() {
  const user = useLogin()?.user;
  const hasOne = Boolean(useOwnSecurity().data?.accountSecurity.secondFactors.length);
  if (!user) return null;
  return (
    <Page
      title="Protect Your Account"
      subtitle={`${user.collegeName} requires a second factor of those who run its attendance. Add one, save the recovery codes, and carry on.`}
      narrow
    >
      <SecondFactors zone={user.timeZone} onAdded={() => location.reload()} />
      {hasOne && (
        <Button variant="primary" onClick={() => location.reload()}>
          Continue
        </Button>
      )}
      {user.role === 'professor' && (
        <Muted>
          In a hurry? <Link to="/professor">Your own classes</Link> work without it.
        </Muted>
      )}
    </Page>
  );
}
