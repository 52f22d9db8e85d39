/** Sends whatever is written to stdout to stderr, and returns the only way left to write to stdout. */
export function takeStdout(): NodeJS.WriteStream {
  const { stdout, stderr } = process;
  const own = Object.create(stdout, { write: { value: stdout.write.bind(stdout) } }) as NodeJS.WriteStream;
  stdout.write = stderr.write.bind(stderr);
  return own;
}
