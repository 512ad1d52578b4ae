// Pages that professors and admins both use, each under their own paths.
export { type MarkChoice, NOT_YOUR_DAY, useMarkCommand } from './src/marks';
export { useOnLeave } from './src/on-leave';
export { OverrideField } from './src/override-field';
export { RedateDialog } from './src/redate-dialog';
export { Register } from './src/register/register';
export { useStudentFilter } from './src/register/student-filter';
export { CorrectionInbox } from './src/requests/correction-inbox';
export { RequestList, useRequestFilter } from './src/requests/request-list';
export { RollDisagreements } from './src/requests/roll-disagreements';
export { DeleteSessionDialog, PeriodsField } from './src/session-parts';
export { ARCHIVE_CLASSES, RESTORE_CLASSES } from './src/settings/archiving';
export { ClassSettings } from './src/settings/class-settings';
export { FrameSearch } from './src/search/frame-search';
export { SearchPage } from './src/search/search-page';
export { FollowUpDialog } from './src/student/follow-ups';
export { StudentPage } from './src/student/student-page';
export { useOverride } from './src/use-override';

export { ChangeLectureDialog } from './src/lectures/change-lecture';
export { ExtraLectureDialog } from './src/lectures/own-class-dialogs';

export { TopicForm } from './src/topic-form';
export { BrowserPairs } from './src/browser-pairs';
