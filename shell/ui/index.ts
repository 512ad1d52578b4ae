export { AttendanceMeter, ProgressBar, ratingOf } from './attendance-meter';
export { Badge, type Tone } from './badge';
export { Banner } from './banner';
export { Button, ButtonLink, CopyButton } from './button';
export { Card, CardGrid } from './card';
export { CertificateButton } from './certificate-button';
export { Chart, type Point } from './chart';
export { Check, useSelection } from './check';
export { Choice } from './choice';
export { ConfirmDialog } from './confirm-dialog';
export { type Column, DataTable, useSort } from './data-table';
export { Dialog, DialogActions } from './dialog';
export { DownloadButtons } from './download-buttons';
export { CheckboxField, SelectField, TextAreaField, TextField } from './fields';
export { ChoiceFilter, DayFilter, FilterRow, useDateRange } from './filters';
export { checkWith, Form, FormDialog, type FormState, SubmitButton, useForm, useFormValue } from './form';
export {
  Code,
  Columns,
  Facts,
  FieldPairs,
  Muted,
  Option,
  Row,
  Stack,
  Titled,
  VisuallyHidden,
} from './layout';
export { leaveDefaults, LeaveFields, leaveInputOf, type LeaveValues } from './leave-fields';
export { LectureLine } from './lecture-line';
export { fromLocalField, zoneHint } from './local-fields';
export {
  formatDate,
  formatDateTime,
  formatLeaveSpan,
  formatShortDate,
  formatSpan,
  formatTime,
  localDay,
  toLocalField,
} from './local-time';
export { NotFoundPage, Page } from './page';
export { Pager, usePager, useUrlPager } from './pager';
export { PrintSheet } from './print-sheet';
export { QuickActions } from './quick-actions';
export { Decision, LeaveWay, RequestBadge } from './request-status';
export { RollOutcomeDialog } from './roll-outcome-dialog';
export { RowList } from './row-list';
export { matches, SearchBox } from './search-box';
export { Spinner } from './spinner';
export { STANDING_TONES, StandingBadge } from './standing-badge';
export { Stat, StatGrid } from './stat';
export { EmptyState, Loaded, LoadFailure, Loading } from './states';
export { matchesStudent, StudentLink, StudentName, useHome } from './student';
export { ArchiveTabs, PathTabs, Tabs } from './tabs';
export { TermFilter, useTermParam } from './term-filter';
export { useUrlParam } from './url-param';
export { useAction, useQuickAction } from './use-action';
export { DayCards, SpecialDayLines, useWeek, WeekPager } from './week';
export { plural } from './words';
export { type NavItem, Workspace } from './workspace';
export { CheckList } from './check-list';
export { GuardianMessageLines, GuardianName } from './guardian-lines';
export { Letterhead, type Stationery } from './letterhead';
export { Disclosure, Prose } from './prose';
export { SecretDialog } from './secret-dialog';
export { shrunk } from './shrunk';
export { CondonationBadge, CondonationFacts } from './condonation-facts';
export { EligibilityBadge, SubjectLines } from './eligibility';
export { usePrinting } from './use-printing';
