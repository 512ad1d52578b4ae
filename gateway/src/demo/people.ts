// Sample data. Every person here is made up.

export const DEMO_COLLEGE = 'Sample Institute of Technology';
export const DEMO_PASSWORD = 'sample-college';

/** Those who can be played with one click. */
export const DEMO_ACCOUNTS = [
  { role: 'student', name: 'Ananya Iyer', email: 'student@example.edu' },
  { role: 'professor', name: 'Dr. Meera Krishnan', email: 'professor@example.edu' },
  { role: 'college_admin', name: 'Rajesh Menon', email: 'admin@example.edu' },
  { role: 'professor', duty: 'head', name: 'Dr. Farhan Siddiqui', email: 'head@example.edu' },
  { role: 'professor', duty: 'adviser', name: 'Prof. Gurpreet Kaur', email: 'adviser@example.edu' },
] as const;

export const OTHER_PROFESSORS = ['Dr. Subhash Chatterjee'];

const GIVEN_NAMES =
  `Aarav Aditi Akash Amrita Arjun Bhavna Chirag Deepika Dev Divya Farah Gaurav Harini Imran Ishita
  Jaspreet Karthik Kavya Lakshmi Manish Meghna Naveen Neha Nikhil Pooja Pranav Priya Rahul Ritika Rohan Sahil Sanjana
  Shreya Siddharth Sneha Tanvi Tenzin Varun Vikram Yash Zoya`.split(/\s+/);

const FAMILY_NAMES =
  `Agarwal Banerjee Bhat Bora Das Deshmukh Fernandes Gill Gowda Gupta Hegde Joshi Khan Kulkarni
  Mahato Mehta Mishra Nair Naidu Patel Pillai Rao Reddy Saxena Sharma Sheikh Singh Subramanian Thomas`.split(
    /\s+/,
  );

/** The two lists' lengths share no factor, so the first thousand names all differ. */
export function studentName(index: number): string {
  return `${GIVEN_NAMES[index % GIVEN_NAMES.length]} ${FAMILY_NAMES[(index * 7) % FAMILY_NAMES.length]}`;
}

export function emailOf(name: string): string {
  return `${name
    .replace(/^\w+\. /, '')
    .replace(' ', '.')
    .toLowerCase()}@example.edu`;
}
