import { once } from 'node:events';
import { chmodSync, existsSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { closing, driverFile, packageFile } from '@langbench/files';
import { eventually, folderWith, LIMITS, naming, processesNamed } from '@langbench/testing';
import { locatePython, Sandbox } from '.';
import { runPortably } from './portable';

const python = await locatePython();
const job = (script, more = {}) => ({
  command: [python.executable, '-S', '-c', script],
  limits: LIMITS,
  ...more,
});
const unique = (word) => `${word}${process.pid}`;

describe.each(['bubblewrap', 'limits'])('a job under %s', (isolation) => {
  const sandbox = new Sandbox({ isolation, python, mounts: [] });
  afterAll(() => sandbox.close());

  it('gets its input and files, and gives back its streams, exit code and files', async () => {
    const script = `import os, sys
print(input(), open('given').read()); print('oops', file=sys.stderr); os.write(3, b'report')
open('made', 'w').write('x' * 300_000); sys.exit(3)`;
    const result = await sandbox.run(
      job(script, { input: 'é', files: { given: 'text' }, collect: ['made', 'absent'] }),
    );
    expect(result).toMatchObject({
      code: 3,
      exceeded: null,
      stdout: 'é text\n',
      stderr: 'oops\n',
      report: 'report',
    });
    expect(result.collected.map(({ length }) => length)).toEqual([300_000, 0]);
  });

  it.each([
    ['cpu', 'while True: pass'],
    ['idle', 'import time; time.sleep(600)'],
    ['memory', 'hog = []\nwhile True: hog.append(b"x" * 10**6)'],
    [
      'memory',
      'import mmap\nshared = mmap.mmap(-1, 2**30)\nfor at in range(0, 2**30, 4096): shared[at] = 1',
    ],
    ['output', 'while True: print("x" * 9999)'],
  ])('is stopped at its %s limit, and the next job is unharmed', async (limit, script) => {
    expect((await sandbox.run(job(script))).exceeded).toBe(limit);
    expect(await sandbox.run(job('print(1)'))).toMatchObject({
      code: 0,
      exceeded: null,
      stdout: '1\n',
    });
  });
});

it('takes a job to be busy, and not idle, while any one of its threads wants a core', async () => {
  const script = `import os, sys, threading, time
sys.dont_write_bytecode = True
sys.path.insert(0, ${JSON.stringify(driverFile())})
from supervisor import usage
def spin():
    print(usage(os.getsid(0))[2], flush=True)
    os._exit(0)
threading.Timer(0.2, spin).start()
time.sleep(60)`;
  const sandbox = new Sandbox({ isolation: 'limits', python, mounts: [] });
  const { stdout } = await closing(sandbox, () => sandbox.run(job(script)));
  expect(stdout).toBe('True\n');
});

it('lets a job erase its input where there is no supervisor, as Rust programs do', () => {
  const erasing = job('import os; os.ftruncate(0, 0)', { input: 'proof' });
  const result = runPortably(erasing, { isolation: 'limits', python, mounts: [] });
  expect(result).toMatchObject({ code: 0, stderr: '' });
});

describe('the sandbox', () => {
  const sandbox = new Sandbox({ isolation: 'bubblewrap', python, mounts: [] });
  afterAll(() => sandbox.close());
  const roomy = { limits: { cpu_seconds: 5, memory_mb: 2048 } };
  const output = async (script) => (await sandbox.run(job(script, roomy))).stdout.trim();
  const attempt = (statement) =>
    output(
      `import os\ntry:\n    ${statement}\n    print('done')\nexcept OSError:\n    print('refused')`,
    );

  it('shows no file of the host', async () => {
    const folder = folderWith({ secret: 'text' });
    chmodSync(folder, 0o755);
    for (const file of [join(folder, 'secret'), packageFile('package.json'), '/etc/passwd']) {
      expect(existsSync(file)).toBe(true);
      expect(await attempt(`open('${file}')`)).toBe('refused');
    }
    expect(await attempt('open(os.__file__)')).toBe('done');
  });

  it('hides installed Python packages but for those on offer', async () => {
    const site = folderWith({ 'numpy/a': '', 'human_eval/answers': '' });
    chmodSync(site, 0o755);
    const installation = { ...python, packageFolders: [site], packages: [join(site, 'numpy')] };
    const other = new Sandbox({ isolation: 'bubblewrap', python: installation, mounts: [site] });
    expect((await other.run(job(`import os; print(os.listdir('${site}'))`))).stdout).toBe(
      "['numpy']\n",
    );
    await other.close();
  });

  it('shows no variable of the host', async () => {
    const names = (await output('import os; print(*os.environ)')).split(' ');
    expect(names).toContain('TMPDIR');
    expect(
      names.filter((name) => !/^(PYTHON\w+|TMPDIR|PWD|LC_CTYPE|\w+_THREADS)$/.test(name)),
    ).toEqual([]);
  });

  it("cannot reach a listener on the host's loopback", async () => {
    let connections = 0;
    const listener = createServer((socket) => (connections++, socket.destroy())).listen(
      0,
      '127.0.0.1',
    );
    await once(listener, 'listening');
    const connect = `import socket; socket.create_connection(('127.0.0.1', ${listener.address().port})).recv(1)`;

    expect(await attempt(connect)).toBe('refused');
    expect(connections).toBe(0);

    const open = new Sandbox({ isolation: 'limits', python, mounts: [] });
    await open.run(job(connect));
    expect(connections).toBe(1);
    await open.close();
    listener.close();
  });

  it('caps a flood of processes and leaves none behind', async () => {
    const name = unique('flood');
    const count = await output(`import os, time
${naming(name)}
made = 0
try:
    while made < 500:
        if os.fork() == 0:
            os.setsid(); time.sleep(600)
        made += 1
except OSError:
    pass
print(made)`);
    expect(Number(count)).toBeGreaterThan(10);
    expect(Number(count)).toBeLessThan(64);
    expect(processesNamed(name)).toEqual([]);
  });

  it('adds up the CPU time of all the processes of a job', async () => {
    const script = 'import os, time\nif os.fork(): time.sleep(600)\nwhile True: pass';
    expect((await sandbox.run(job(script))).exceeded).toBe('cpu');
  });

  it.each([
    ['one file', 'open("big", "wb").write(b"x" * 2**25)'],
    ['many files', 'for n in range(999): open(str(n), "wb").write(b"x" * 2**20)'],
    ['empty files', 'for n in range(10**9): open(str(n), "wb")'],
  ])('stops a job that fills the disk with %s', async (_, script) => {
    const result = await sandbox.run(
      job(`import signal; signal.signal(signal.SIGXFSZ, signal.SIG_DFL)\n${script}`),
    );
    expect(result.exceeded).toBe('disk');
    expect(await output('import os; print(os.listdir())')).toBe('[]');
  });

  it('starts clean after a job that locked its leavings away', async () => {
    await output('import os; os.makedirs("a/b"); os.chmod("a", 0); os.chmod(".", 0)');
    expect(await output('import os; open("new", "w"); print(os.listdir())')).toBe("['new']");
  });

  it('lets a job write nowhere else', async () => {
    for (const folder of ['/', '/dev', '/dev/shm', '/usr/lib', ...python.packageFolders]) {
      expect(await attempt(`open('${folder}/left-behind', 'w')`)).toBe('refused');
    }
  });

  it.each([
    'import resource; resource.prlimit(1, resource.RLIMIT_NOFILE, (3, 3))',
    'os.setpriority(os.PRIO_PROCESS, 1, 19)',
    'os.sched_setaffinity(1, {0})',
    'open("/proc/1/mem", "rb")',
    'open("/proc/1/fd/1", "wb")',
  ])('keeps its supervisor from %s', async (statement) => {
    expect(await attempt(statement)).toBe('refused');
  });

  it('outlives every signal that a job sends it', async () => {
    expect(
      await output('import os\nfor number in range(1, 32): os.kill(1, number)\nprint("sent")'),
    ).toBe('sent');
  });

  it('ends a running job when it is closed', async () => {
    const name = unique('closed');
    const running = sandbox.run(
      job(`${naming(name)}\nwhile True: pass`, { limits: { ...LIMITS, cpu_seconds: 600 } }),
    );
    running.catch(() => undefined);
    await eventually(() => processesNamed(name).length === 1);
    await sandbox.close();
    expect(processesNamed(name)).toEqual([]);
  });

  it('fails, and blames no job, when it cannot start', async () => {
    const broken = new Sandbox({
      isolation: 'bubblewrap',
      python: { ...python, executable: '/absent' },
      mounts: [],
    });
    await expect(broken.run(job('pass'))).rejects.toThrow(/the sandbox stopped: .*\/absent/);
  });
});
