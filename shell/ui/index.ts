export { AttendanceMeter, ProgressBar, ratingOf } from './attendance-meter';
export { Badge, type Tone } from './badge';
export { Banner } from './banner';
export { Button, ButtonLink, CopyButton } from './button';
export { Card, CardGrid } from './card';
export { Check, useSelection } from './check';
export { Choice } from './choice';
export { type Column, DataTable, useSort } from './data-table';
export { ConfirmDialog } from './confirm-dialog';
export { Dialog, DialogActions } from './dialog';
export { ChoiceFilter, DayFilter, useDateRange } from './filters';
export { RollOutcomeDialog } from './roll-outcome-dialog';
export { ArchiveTabs, PathTabs, Tabs } from './tabs';
export { CheckboxField, SelectField, TextAreaField, TextField } from './fields';
export { checkWith, Form, FormDialog, type FormState, SubmitButton, useForm, useFormValue } from './form';
export {
  Code,
  Columns,
  Facts,
  FieldPairs,
  Muted,
  Option,
  Row,
  RowList,
  Stack,
  Titled,
  VisuallyHidden,
} from './layout';
export { Pager, usePager } from './pager';
export { NotFoundPage, Page } from './page';
export { QuickActions } from './quick-actions';
export { matches, SearchBox, useUrlParam } from './search-box';
export { Stat, StatGrid } from './stat';
export { Spinner } from './spinner';
export { EmptyState, Loaded, LoadFailure, Loading } from './states';
export { matchesStudent, StudentName } from './student';
export { useAction, useQuickAction } from './use-action';
export { plural } from './words';
export { type NavItem, Workspace } from './workspace';
export { Chart, type Point } from './chart';
export { DownloadButtons } from './download-buttons';
export { leaveDefaults, LeaveFields, leaveInputOf, type LeaveValues } from './leave-fields';
export { PrintSheet } from './print-sheet';
export { Decision, RequestBadge } from './request-status';
export { StandingBadge } from './standing-badge';
