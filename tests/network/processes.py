"""The real program as a host or a guest, through pipes."""

import re
import subprocess
from threading import Timer

from tests.helpers import PROGRAM, environment, lines

LISTEN = ["--listen", "127.0.0.1:0"]
INVITATION = r"127\.0\.0\.1:\d+/[0-9a-f]{12}"


def launch(stack, *arguments, moves=None, machine=None, program=PROGRAM):
    """A machine is a folder for saves. With `moves`, the input ends after them."""
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    env = environment(XDG_STATE_HOME=str(machine)) if machine else environment()
    process = subprocess.Popen([*program, *map(str, arguments)], env=env, text=True, **pipes)
    stack.enter_context(process)
    stack.callback(process.kill)
    watchdog = Timer(120, process.kill)  # or a test that awaits a line could hang
    watchdog.start()
    stack.callback(watchdog.cancel)
    if moves is not None:
        process.stdin.write(lines(moves))
        process.stdin.close()
    if arguments[0] == "host":
        first = process.stderr.readline()
        process.invitation = re.search(rf"occurses join ({INVITATION})$", first)[1]
    return process


def tell(process, *moves):
    process.stdin.write(lines(moves))
    process.stdin.flush()


def read_until(stream, text):
    seen = ""
    while text not in seen:
        line = stream.readline()
        assert line, f"no {text!r} in {seen}"
        seen += line


def ending(process):
    return process.wait(60), process.stdout.read()
