import type { Config } from './config';
import { collegeNaming } from './domain/college/founding';
import type { Site } from './domain/core/context';

/** The settings that the domain knows of. */
export function siteOf(config: Config, publicUrl: string): Site {
  return {
    publicUrl,
    foundingOpen: config.foundingOpen,
    mail: config.mail && { dailyLimit: config.mail.dailyLimit },
    push: { origins: config.pushOrigins, subject: `mailto:${config.contact.email}` },
    webhooksAllowPrivate: config.webhooksAllowPrivate,
    sso: config.sso && {
      name: config.sso.name,
      domains: config.sso.domains,
      newStudentsCollege:
        config.sso.newStudentsCollege && collegeNaming(config.sso.newStudentsCollege).nameKey,
    },
  };
}
