import { useState } from 'react';
import { wantsReason } from '../../sdk';
import { Banner, FormDialog, useForm } from '../../ui';
import { OverrideField } from './override-field';

type Work = (reason?: string) => Promise<unknown>;

interface Props {
  title: string;
  /** Why this change reaches locked days. */
  because: string;
  work: Work;
}

function OverrideDialog({ title, because, work, onClose }: Props & { onClose: () => void }) {
  const form = useForm({
    defaults: { reason: '' },
    check: () => [],
    submit: ({ reason }) => work(reason).then(onClose),
    fallback: 'Failed to save the change. Please try again.',
  });
  return (
    <FormDialog form={form} title={title} submitLabel="Override Lock" onClose={onClose}>
      <Banner type="warning">{because}</Banner>
      <OverrideField form={form} name="reason" shown />
    </FormDialog>
  );
}

/** For an admin's button whose change may reach a locked day. If the server then asks for a reason, so does `dialog`. */
export function useOverride(props: Props) {
  const [asking, setAsking] = useState(false);
  return {
    attempt: () =>
      props.work().catch((error: unknown) => {
        if (!wantsReason(error)) throw error;
        setAsking(true);
      }),
    dialog: asking && <OverrideDialog {...props} onClose={() => setAsking(false)} />,
  };
}
