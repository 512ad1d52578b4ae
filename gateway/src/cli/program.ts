import { Command } from 'commander';
import { version } from '../../../package.json';
import { type Config, readConfig } from '../config';
import { readSettingsFile } from './settings-file';

const FLAGS = [
  ['--port <number>', 'port', 'PORT', 'the port to listen on (default 4000)'],
  [
    '--host <address>',
    'host',
    'HOST',
    'the address to listen on; 0.0.0.0 lets phones in (default 127.0.0.1)',
  ],
  ['--data-dir <folder>', 'dataDir', 'DATA_DIR', 'where the embedded database and its backups live'],
  [
    '--database-url <url>',
    'databaseUrl',
    'DATABASE_URL',
    'use this PostgreSQL in place of the embedded database',
  ],
  ['--public-url <url>', 'publicUrl', 'PUBLIC_URL', 'the address that people use, and that the QR holds'],
] as const;

/** Each command's code is loaded when it is run, so that `--help` and a static server stay light. */
export function createProgram(): Command {
  const program = new Command('haazir')
    .description('Class attendance for colleges. With no command, it serves the whole product.')
    .version(version)
    .showHelpAfterError('Run haazir --help for the commands and flags.')
    .configureHelp({ showGlobalOptions: true })
    .allowExcessArguments();
  for (const [flag, , setting, description] of FLAGS) program.option(flag, `${description} [${setting}]`);

  program.option('--settings-file <file>', 'read settings from this file of NAME=value lines');

  function config(): Config {
    const given = program.opts<Record<string, string | undefined>>();
    const settings = {
      ...process.env,
      ...(given.settingsFile !== undefined && readSettingsFile(given.settingsFile)),
    };
    const overrides = FLAGS.map(([, key, setting]) => [setting, given[key] ?? settings[setting]] as const);
    return readConfig({ ...settings, ...Object.fromEntries(overrides) });
  }
  const command = (usage: string, description: string) =>
    program.command(usage).description(description).allowExcessArguments(false);
  const serve = async () => (await import('./serve')).serve(config());

  program.action(() =>
    program.args[0] ? program.error(`error: unknown command '${program.args[0]}'`) : serve(),
  );
  command('serve', 'serve the whole product').action(serve);
  command('demo', 'serve a sample college, from a data folder of its own').action(async () =>
    (await import('./demo')).serveDemo(config()),
  );
  command('migrate', 'bring the database up to date, as every start does').action(async () =>
    (await import('./task')).printTask(config(), 'migrate'),
  );
  command('backup <file>', 'write all data to one file, even while the server runs').action(
    async (file: string) => (await import('./backup')).backUp(config(), file),
  );
  command('restore <file>', 'load a backup into an empty database of either kind').action(
    async (file: string) => (await import('./backup')).restoreFrom(config(), file),
  );
  command(
    'doctor',
    'check the public address, the database, the clock, the disk, the stored sums, the mail server and single sign-on',
  ).action(async () => (await import('./doctor')).doctor(config()));
  command('create-admin', 'make a confirmed admin, and the college if it is new')
    .requiredOption('--college <name>', "the college's name")
    .requiredOption('--name <name>', "the admin's full name")
    .requiredOption('--email <address>', "the admin's address")
    .option('--password-stdin', 'read the password from standard input, in place of making one')
    .action(async ({ college, name, email, passwordStdin }: Record<string, unknown>) =>
      (await import('./task')).withPassword(
        config(),
        'createAdmin',
        { collegeName: college, name, email },
        passwordStdin,
      ),
    );
  command('reset-password <email>', "replace an account's password, and log it out everywhere")
    .option('--password-stdin', 'read the password from standard input, in place of making one')
    .action(async (email: string, { passwordStdin }: Record<string, unknown>) =>
      (await import('./task')).withPassword(config(), 'resetPassword', { email }, passwordStdin),
    );
  command(
    'reset-second-factor <email>',
    "remove an account's passkeys and authenticators, and log it out everywhere",
  ).action(async (email: string) =>
    (await import('./task')).printTask(config(), 'resetSecondFactor', { email }),
  );
  command(
    'untie-sso <email>',
    "untie an account from the one at the college's provider, and log it out everywhere",
  ).action(async (email: string) => (await import('./task')).printTask(config(), 'untieSso', { email }));
  command('set-college <email>', 'put an account that registered with no college into one')
    .requiredOption('--college <name>', "the college's name")
    .action(async (email: string, { college }: Record<string, unknown>) =>
      (await import('./task')).printTask(config(), 'setCollege', { email, collegeName: college }),
    );
  command('frontend <name>', 'serve one frontend alone: shell, mf-professor, mf-student or mf-admin')
    .option('--dir <folder>', 'serve this build, in place of the bundled one')
    .action(async (name: string, { dir }: { dir?: string }) =>
      (await import('./frontend')).serveFrontend(config(), name, dir),
    );
  command('schema', 'print the GraphQL schema').action(async () =>
    (await import('./schema')).printGraphqlSchema(),
  );
  return program;
}
