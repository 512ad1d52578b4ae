export { adminPath } from './admin-path';
export { deviceId, MARK_FAILED, STILL_TRYING, untilAnswered } from './check-in';
export { failureMessage, Refusal, useCommand, wantsReason } from './command';
export { CONTRACT, type Host, type Notice, type RemoteModule } from './contract';
export { type ClockReading, lastClockReading, noteServerTime } from './device-clock';
export { defineRemote, useCan, useHost } from './host';
export { SCAN_KEPT, watchScan } from './kept-scan';
export { lazyPage } from './lazy-page';
export { useEvents, useFirstRead, useLiveClasses, useLiveReload, useReloadAt } from './live';
export { type PageQuery, usePageQuery, useWholeList } from './page-query';
export { useServerClock } from './server-clock';
export { shelf } from './shelf';
export { sendWhenPossible, unsentCalls } from './unsent';
export { useShelf, useUnanswered } from './use-shelf';
export {
  CHECK_IN_PATH,
  clearWaitingScan,
  expiryNotice,
  keepWaitingScan,
  readWaitingScan,
  settleWaitingScan,
} from './waiting-scan';
export { saveFile } from './save-file';
