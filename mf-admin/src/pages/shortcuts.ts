import {
  BookOpen,
  CalendarRange,
  GraduationCap,
  LayoutDashboard,
  Presentation,
  ScrollText,
  Users,
} from 'lucide-react';

export const SHORTCUTS = {
  dashboard: { to: '/admin', label: 'Dashboard', hint: "Your college's totals", icon: LayoutDashboard },
  subjects: {
    to: '/admin/subjects',
    label: 'Manage Subjects',
    hint: 'What the college teaches',
    icon: BookOpen,
  },
  classes: {
    to: '/admin/classes',
    label: 'Manage Classes',
    hint: 'Who teaches what, and who attends',
    icon: Presentation,
  },
  exams: {
    to: '/admin/exams',
    label: 'Exam Lists',
    hint: 'Who may sit, and condonation',
    icon: GraduationCap,
  },
  terms: { to: '/admin/terms', label: 'Terms', hint: 'Close one, and start the next', icon: CalendarRange },
  audit: { to: '/admin/audit', label: 'Audit Trail', hint: 'Who changed what, and when', icon: ScrollText },
  users: { to: '/admin/users', label: 'Manage Users', hint: 'Professors and students', icon: Users },
};
