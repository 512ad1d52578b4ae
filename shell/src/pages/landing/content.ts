import { ChartColumn, Download, QrCode, ShieldCheck, Users, Zap } from 'lucide-react';

export const FEATURES = [
  {
    icon: QrCode,
    title: 'QR Code Scanning',
    text: "Students scan with the phone's own camera, or type six digits. There is no app to install.",
  },
  {
    icon: ChartColumn,
    title: 'Real-time Analytics',
    text: 'The count rises as the hall checks in, and every percentage is current at once.',
  },
  {
    icon: Users,
    title: 'Multi-Role Support',
    text: 'Students, professors and college admins each get their own pages, and see only their own share.',
  },
  {
    icon: Download,
    title: 'Export & Reports',
    text: 'A report for any dates, on screen or as CSV. Every figure comes from one calculation.',
  },
  {
    icon: ShieldCheck,
    title: 'Secure & Private',
    text: "It runs on your college's own server, with role-based access control on every request. It asks for no location.",
  },
  {
    icon: Zap,
    title: 'Fast & Reliable',
    text: 'The check-in page is tiny, for crowded Wi-Fi, and shows its tick only once the mark is stored.',
  },
];

export const STEPS = [
  { title: 'Create an account', text: 'Register as a student, a professor or a college admin.' },
  { title: 'Set up classes', text: 'A professor creates a class and shares its join code.' },
  { title: 'Mark attendance', text: 'The professor shows the QR and code, and the hall checks in.' },
];

export const ABOUT = [
  { title: 'Our Mission', text: 'To give the minutes spent on the roll call back to the lecture.' },
  { title: 'Our Vision', text: 'Attendance figures that a student can check and a registrar can defend.' },
  {
    title: 'Our Values',
    text: 'Say plainly what was counted, collect no more than is needed, and leave the data with the college.',
  },
];
