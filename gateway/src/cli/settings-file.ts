import { readFileSync } from 'node:fs';
import { OperatorError, reasonOf } from '../operator-error';

const SETTING =
  /^(?:export\s+)?([A-Za-z_]\w*)\s*=\s*(?:'([^']*)'|"((?:[^"\\]|\\.)*)"|((?!['"])(?:[^\\]|\\.)*))$/;

/**
 * Reads the file as systemd's `EnvironmentFile` does, so that a command and the server agree on every value. A shell
 * would act on `&` and `<`, and a dotenv parser would cut a value at `#`.
 */
export function readSettingsFile(path: string): Record<string, string> {
  let text: string;
  try {
    text = new TextDecoder().decode(readFileSync(path));
  } catch (error) {
    throw new OperatorError(`Cannot read the settings file ${path}: ${reasonOf(error)}.`);
  }
  const settings: Record<string, string> = {};
  for (const [index, line] of text
    .split('\n')
    .map((each) => each.trim())
    .entries()) {
    if (/^($|[#;])/.test(line)) continue;
    const [, name, single, double, bare] = SETTING.exec(line) ?? [];
    // The line is left out of the message, because it may hold a password.
    if (!name)
      throw new OperatorError(
        `Line ${index + 1} of ${path} must be NAME=value, on one line, with any quote closed.`,
      );
    settings[name] = single ?? double?.replace(/\\(["\\`$])/g, '$1') ?? bare?.replace(/\\(.)/g, '$1') ?? '';
  }
  return settings;
}
