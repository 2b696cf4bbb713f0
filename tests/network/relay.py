"""A bad network on loopback: it splits and delays what it carries, and cuts it where it is told."""

import socket
import time
from contextlib import suppress
from itertools import count
from threading import Thread


class Relay:
    def __init__(self, invitation, allowances=(), delay=0):
        """Each connection in turn is cut once it has carried its allowance of bytes."""
        address, _, code = invitation.partition("/")
        self._port, self._delay = int(address.rpartition(":")[2]), delay
        self._allowances = iter(allowances)
        self._server = socket.create_server(("127.0.0.1", 0))
        self._ends = []
        self.is_down = False
        self.connections = 0
        self.invitation = f"127.0.0.1:{self._server.getsockname()[1]}/{code}"
        Thread(target=self._accept, daemon=True).start()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self._cut([self._server, *self._ends])

    def cut(self):
        self._cut(self._ends)

    def _cut(self, ends):
        for end in list(ends):
            with suppress(OSError):
                end.shutdown(socket.SHUT_RDWR)
            end.close()

    def _accept(self):
        with suppress(OSError):
            while True:
                near, _ = self._server.accept()
                if self.is_down:
                    near.close()
                    continue
                far = socket.create_connection(("127.0.0.1", self._port))
                self._ends += [near, far]
                self.connections += 1
                shared = (count(), next(self._allowances, None))
                for ends in ((near, far), (far, near)):
                    ends[0].setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
                    Thread(target=self._carry, args=[*ends, *shared], daemon=True).start()

    def _carry(self, source, sink, carried, allowance):
        with suppress(OSError):
            while (byte := source.recv(1)) and next(carried) != allowance:
                time.sleep(self._delay)
                sink.sendall(byte)
        self._cut([source, sink])
