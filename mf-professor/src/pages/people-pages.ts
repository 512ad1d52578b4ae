export { SearchPage, StudentPage } from '@haazir/shell/staff';
