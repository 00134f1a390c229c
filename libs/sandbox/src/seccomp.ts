/**
 * A seccomp filter, as classic BPF. Namespaces keep a sandbox from the host; this keeps the jobs
 * that share one sandbox from each other, and keeps memory where the supervisor can count it.
 */

type Numbers = readonly [x64: number, arm64: number];

const REFUSED: Record<string, Numbers> = {
  // State that would outlive the job, or memory that no process is charged for.
  socket: [41, 198],
  shmget: [29, 194],
  semget: [64, 190],
  msgget: [68, 186],
  mq_open: [240, 180],
  add_key: [248, 217],
  request_key: [249, 218],
  keyctl: [250, 219],
  memfd_create: [319, 279],
  // Ways to reach the supervisor, whose settings every later job inherits.
  ptrace: [101, 117],
  setpriority: [141, 140],
  sched_setparam: [142, 118],
  sched_setscheduler: [144, 119],
  sched_setaffinity: [203, 122],
  sched_setattr: [314, 274],
  ioprio_set: [251, 30],
  // Kernel surface that no answer needs.
  unshare: [272, 97],
  bpf: [321, 280],
  perf_event_open: [298, 241],
  userfaultfd: [323, 282],
  io_uring_setup: [425, 425],
};
const PRLIMIT: Numbers = [302, 261];
const CLONE: Numbers = [56, 220];
const CLONE3: Numbers = [435, 435];
const AUDIT_ARCH: Numbers = [0xc000003e, 0xc00000b7];
const CLONE_NEWUSER = 0x10000000;
const X32_CALLS = 0x40000000;

type Instruction = readonly [code: number, ifTrue: number, ifFalse: number, operand: number];

const CALL = 0;
const ARCH = 4;
const FIRST_ARGUMENT = 16;
const EQUALS = 0x15;
const AT_LEAST = 0x35;
const HAS_BITS = 0x45;
const load = (field: number): Instruction => [0x20, 0, 0, field];
const ALLOW: Instruction = [0x06, 0, 0, 0x7fff0000];
const EPERM: Instruction = [0x06, 0, 0, 0x00050001];
const ENOSYS: Instruction = [0x06, 0, 0, 0x00050026];

function when(test: number, operand: number, ...body: Instruction[]): Instruction[] {
  return [[test, 0, body.length, operand], ...body];
}

export const SUPPORTED_ARCHITECTURES: readonly string[] = ['x64', 'arm64'];

export function seccompFilter(): Buffer {
  const here = (numbers: Numbers): number => numbers[process.arch === 'x64' ? 0 : 1];
  const program: Instruction[] = [
    load(ARCH),
    [EQUALS, 1, 0, here(AUDIT_ARCH)],
    ENOSYS,
    load(CALL),
    ...when(AT_LEAST, X32_CALLS, ENOSYS),
    ...Object.values(REFUSED).flatMap((call) => when(EQUALS, here(call), EPERM)),
    // A process may change its own limits, which it names as process 0, and no other's.
    ...when(EQUALS, here(PRLIMIT), load(FIRST_ARGUMENT), ...when(EQUALS, 0, ALLOW), EPERM),
    ...when(
      EQUALS,
      here(CLONE),
      load(FIRST_ARGUMENT),
      ...when(HAS_BITS, CLONE_NEWUSER, EPERM),
      ALLOW,
    ),
    // A filter cannot read clone3's flags. Told that it does not exist, libc uses clone.
    ...when(EQUALS, here(CLONE3), ENOSYS),
    ALLOW,
  ];
  const bytes = Buffer.alloc(program.length * 8);
  for (const [index, [code, ifTrue, ifFalse, operand]] of program.entries()) {
    bytes.writeUInt16LE(code, index * 8);
    bytes.set([ifTrue, ifFalse], index * 8 + 2);
    bytes.writeUInt32LE(operand, index * 8 + 4);
  }
  return bytes;
}
