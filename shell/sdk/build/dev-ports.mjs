/** Where each frontend's development server listens. */
export const DEV_PORTS = { shell: 4000, 'mf-professor': 4101, 'mf-student': 4102, 'mf-admin': 4103 };

export const DEV_GATEWAY = 'http://localhost:4100';
