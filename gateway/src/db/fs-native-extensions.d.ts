declare module 'fs-native-extensions' {
  /** Takes the operating system's exclusive lock on an open file. False when another holds it. */
  export function tryLock(descriptor: number): boolean;
}
