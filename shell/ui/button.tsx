import { clsx } from 'clsx';
import { Check, Copy, type LucideIcon } from 'lucide-react';
import { type ComponentProps, type MouseEvent, useEffect, useState } from 'react';
import { Link } from 'react-router';
import styles from './button.module.css';
import { Spinner } from './spinner';

interface Look {
  variant?: 'primary' | 'secondary' | 'quiet' | 'danger' | 'quietDanger';
  icon?: LucideIcon;
  /** Fills the width of its container. */
  wide?: boolean;
}

function classesOf({ variant = 'secondary', wide }: Look): string {
  return clsx(styles.button, styles[variant], wide && styles.wide);
}

export type ButtonProps = Look & ComponentProps<'button'> & { busy?: boolean };

export function Button({ variant, icon: Icon, wide, busy, children, onClick, ...rest }: ButtonProps) {
  // A busy button is not `disabled`, which would throw the keyboard's focus out of it.
  const ignore = (event: MouseEvent) => event.preventDefault();
  return (
    <button
      type="button"
      className={classesOf({ variant, wide })}
      aria-disabled={busy || undefined}
      onClick={busy ? ignore : onClick}
      {...rest}
    >
      {busy ? <Spinner /> : Icon && <Icon size={16} aria-hidden />}
      {children}
    </button>
  );
}

export function ButtonLink({
  variant,
  icon: Icon,
  wide,
  children,
  ...rest
}: Look & ComponentProps<typeof Link>) {
  return (
    <Link className={classesOf({ variant, wide })} {...rest}>
      {Icon && <Icon size={16} aria-hidden />}
      {children}
    </Link>
  );
}

/** The clipboard API exists only on HTTPS and localhost, and a trial in a room has neither. */
function copyThroughField(text: string, beside: HTMLElement): boolean {
  const field = Object.assign(document.createElement('textarea'), { value: text });
  beside.after(field);
  field.select();
  const copied = document.execCommand('copy');
  field.remove();
  beside.focus();
  return copied;
}

export function CopyButton({ text, label }: { text: string; label: string }) {
  const [outcome, setOutcome] = useState<'Copied' | 'Could not copy'>();
  useEffect(() => {
    const timer = setTimeout(() => setOutcome(undefined), 2000);
    return () => clearTimeout(timer);
  }, [outcome]);

  async function copy(button: HTMLElement) {
    try {
      await navigator.clipboard.writeText(text);
      setOutcome('Copied');
    } catch {
      setOutcome(copyThroughField(text, button) ? 'Copied' : 'Could not copy');
    }
  }
  return (
    <Button
      icon={outcome === 'Copied' ? Check : Copy}
      aria-live="polite"
      onClick={(event) => void copy(event.currentTarget)}
    >
      {outcome ?? label}
    </Button>
  );
}
