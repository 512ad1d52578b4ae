import { Mail, MapPin, Phone } from 'lucide-react';
import { type ReactNode, useEffect } from 'react';
import { Link } from 'react-router';
import { ButtonLink, Row } from '../../../ui';
import { useLogin } from '../../auth/use-login';
import { useConfig } from '../../config/config-context';
import { Header } from '../../frame/frame';
import { ABOUT, FEATURES, STEPS } from './content';
import styles from './landing-page.module.css';
import { ProductPreview } from './product-preview';

function Section({ id, title, children }: { id: string; title: string; children: ReactNode }) {
  return (
    <section id={id} className={styles.section}>
      <h2>{title}</h2>
      <ul className={styles.items}>{children}</ul>
    </section>
  );
}

function Item({ mark, title, children }: { mark?: ReactNode; title: string; children: ReactNode }) {
  return (
    <li>
      {mark && (
        <span className={styles.mark} aria-hidden>
          {mark}
        </span>
      )}
      <h3>{title}</h3>
      <p>{children}</p>
    </li>
  );
}

function Footer() {
  const { support } = useConfig();
  const login = useLogin();
  const supportLinks = [
    ['Help Center', support.help],
    ['Documentation', support.documentation],
    ['Privacy Policy', support.privacy],
    ['Terms of Service', support.terms],
  ];
  return (
    <footer className={styles.footer}>
      <p>
        <strong>Haazir</strong> means “present!”
      </p>
      <nav aria-label="Quick Links">
        <h2>Quick Links</h2>
        <Link to="/">Home</Link>
        {login ? (
          <Link to="/dashboard">Dashboard</Link>
        ) : (
          <>
            <Link to="/login">Login</Link>
            <Link to="/register">Register</Link>
          </>
        )}
      </nav>
      <div>
        <h2>Support</h2>
        {supportLinks.map(([label, url]) =>
          url ? (
            <a key={label} href={url}>
              {label}
            </a>
          ) : (
            <span key={label}>{label}</span>
          ),
        )}
      </div>
    </footer>
  );
}

export function LandingPage() {
  const { contact } = useConfig();
  const login = useLogin();
  useEffect(() => {
    document.title = 'Haazir: class attendance for colleges';
  }, []);

  return (
    <>
      <Header home="/">
        {login ? (
          <ButtonLink to="/dashboard">Dashboard</ButtonLink>
        ) : (
          <Row>
            <ButtonLink variant="quiet" to="/login">
              Login
            </ButtonLink>
            <ButtonLink to="/register">Get Started</ButtonLink>
          </Row>
        )}
      </Header>
      <main id="main" tabIndex={-1} className={styles.main}>
        <section className={styles.hero}>
          <div>
            <h1>The whole hall, marked present in seconds.</h1>
            <p>
              Show a QR and a 6-digit code. Students check in from their seats, and your college gets figures
              it can defend.
            </p>
            <Row>
              <ButtonLink variant="primary" to={login ? '/dashboard' : '/register'}>
                {login ? 'Go to Your Dashboard' : 'Start Free Trial'}
              </ButtonLink>
              <ButtonLink variant="quiet" to="#features" reloadDocument>
                See what it does
              </ButtonLink>
            </Row>
          </div>
          <ProductPreview />
        </section>
        <Section id="features" title="Features">
          {FEATURES.map(({ icon: Icon, title, text }) => (
            <Item key={title} mark={<Icon size={20} />} title={title}>
              {text}
            </Item>
          ))}
        </Section>
        <Section id="how-it-works" title="How It Works">
          {STEPS.map(({ title, text }, index) => (
            <Item key={title} mark={index + 1} title={title}>
              {text}
            </Item>
          ))}
        </Section>
        <Section id="about" title="About">
          {ABOUT.map(({ title, text }) => (
            <Item key={title} title={title}>
              {text}
            </Item>
          ))}
        </Section>
        <Section id="contact" title="Contact Us">
          <Item mark={<Mail size={20} />} title="Email">
            <a href={`mailto:${contact.email}`}>{contact.email}</a>
          </Item>
          <Item mark={<Phone size={20} />} title="Phone">
            <a href={`tel:${contact.phone.replace(/[^+\d]/g, '')}`}>{contact.phone}</a>
          </Item>
          <Item mark={<MapPin size={20} />} title="Address">
            {contact.address}
          </Item>
        </Section>
      </main>
      <Footer />
    </>
  );
}
