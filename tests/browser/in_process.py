"""A server in the test's own process, for a test that replaces a part of it."""

import socket
import threading
from contextlib import contextmanager
from types import SimpleNamespace

import uvicorn


@contextmanager
def served(app, **extras):
    """Gives its `url` and a way to `stop` it early, with the `extras`."""
    running = uvicorn.Server(uvicorn.Config(app, log_config=None, ws="websockets-sansio"))
    with socket.create_server(("127.0.0.1", 0)) as listener:
        thread = threading.Thread(target=running.run, args=[[listener]])

        def stop():
            running.should_exit = True
            thread.join()

        thread.start()
        yield SimpleNamespace(url=f"http://127.0.0.1:{listener.getsockname()[1]}", stop=stop, **extras)
        stop()
