// Pages that professors and admins both use, each under their own paths.
export { ARCHIVE_CLASSES, RESTORE_CLASSES } from './src/settings/archiving';
export { ClassSettings } from './src/settings/class-settings';
