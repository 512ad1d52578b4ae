import type { Route } from '../route';
import { adminRoutes } from './admin';
import { adminFileRoutes } from './admin-files';
import { authRoutes } from './auth';
import { calendarRoute } from './calendar';
import { importRoutes } from './imports';
import { professorClassRoutes } from './professor-classes';
import { professorSessionRoutes } from './professor-sessions';
import { reportRoutes } from './reports';
import { studentRoutes } from './student';

export const ROUTES: Route[] = [
  ...authRoutes,
  ...professorClassRoutes,
  ...professorSessionRoutes,
  ...studentRoutes,
  ...adminRoutes,
  ...adminFileRoutes,
  ...importRoutes,
  ...reportRoutes,
  calendarRoute,
];
