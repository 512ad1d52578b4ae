import type { Student } from './match-pasted';
import styles from './paper.module.css';

export function RollSheet({ students }: { students: Student[] }) {
  return (
    <div className={styles.sheet}>
      <p className={styles.blanks}>
        <span>Date</span>
        <span>Time</span>
        <span>Professor</span>
      </p>
      <table>
        <thead>
          <tr>
            <th scope="col">No.</th>
            <th scope="col">Name</th>
            <th scope="col">Roll No. or Email</th>
            <th scope="col">Signature</th>
          </tr>
        </thead>
        <tbody>
          {students.map(({ id, name, email, rollNumber }, index) => (
            <tr key={id}>
              <td>{index + 1}</td>
              <td>{name}</td>
              <td>{rollNumber ?? email}</td>
              <td />
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
