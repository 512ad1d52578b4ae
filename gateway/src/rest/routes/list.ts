import type { Route } from '../route';
import { adminRoutes } from './admin';
import { adminFileRoutes } from './admin-files';
import { authRoutes } from './auth';
import { calendarRoute } from './calendar';
import { certificateRoutes } from './certificates';
import { importRoutes } from './imports';
import { officeRoutesAmong } from './office';
import { professorClassRoutes } from './professor-classes';
import { professorSessionRoutes } from './professor-sessions';
import { reportRoutes } from './reports';
import { studentRoutes } from './student';
import { integrationRoutes } from './integrations';
import { termEndRoutes } from './term-end';

export const ROUTES: Route[] = [
  ...authRoutes,
  ...professorClassRoutes,
  ...professorSessionRoutes,
  ...studentRoutes,
  ...adminRoutes,
  ...adminFileRoutes,
  ...importRoutes,
  ...reportRoutes,
  ...termEndRoutes,
  ...officeRoutesAmong([...adminFileRoutes, ...importRoutes, ...reportRoutes, ...termEndRoutes]),
  ...certificateRoutes,
  ...integrationRoutes,
  calendarRoute,
];
