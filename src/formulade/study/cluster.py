"""A Dask cluster as the workers of a series."""

import logging
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager, suppress
from importlib.metadata import PackageNotFoundError, version
from typing import Any
from uuid import uuid4

from formulade.errors import FormuladeError
from formulade.study.child_processes import ChildDiedError, dismiss, run_in_child
from formulade.study.series import Batch, Workers

_SECONDS_TO_CONNECT = 3
_SECONDS_FOR_A_WORKER = 10


@contextmanager
def cluster(pickled: bytes, address: str) -> Iterator[Workers]:
    with _hushed(), _connect(address) as client:
        from distributed import KilledWorker

        run = uuid4().hex
        _check_workers(client, address)
        try:
            # As a task's result the series is sent once, and made again if its worker is lost.
            series = client.submit(bytes, pickled, pure=False)

            def submit(numbers: range) -> Callable[[], Batch]:
                wait: Callable[[], Batch] = client.submit(
                    run_in_child, run, series, numbers, pure=False
                ).result
                return wait

            yield Workers(lambda: max(sum(client.nthreads().values()), 1), submit)
        except (KilledWorker, ChildDiedError) as error:
            raise FormuladeError("A worker process died: it ran out of memory, or a bot ended it.") from error
        except (CancelledError, OSError) as error:
            raise FormuladeError("Lost the Dask scheduler at {address}.", address=address) from error
        finally:
            if client.status == "running":
                with suppress(CancelledError, OSError):
                    client.run(dismiss, run, on_error="ignore")


@contextmanager
def _hushed() -> Iterator[None]:
    """Dask logs tracebacks of its own on Ctrl-C or a lost scheduler, which would bury the message."""
    logging.disable(logging.ERROR)
    try:
        yield
    finally:
        logging.disable(logging.NOTSET)


def _connect(address: str) -> Any:
    try:
        from distributed import Client
        from distributed.comm.addressing import get_address_host_port
    except ImportError as error:
        raise FormuladeError("--scheduler needs Dask: pip install 'formulade[dask]'") from error
    try:
        # A client that is given a malformed address takes seconds to close.
        get_address_host_port(address, strict=False)
    except ValueError as error:
        raise FormuladeError("--scheduler needs an address such as tcp://127.0.0.1:8786.") from error
    try:
        return Client(address, timeout=_SECONDS_TO_CONNECT, set_as_default=False)  # type: ignore[no-untyped-call]
    except (OSError, ValueError, TypeError, RuntimeError) as error:
        raise FormuladeError(
            "Can't reach a Dask scheduler at {address}: {reason}", address=address[:200], reason=error
        ) from error


def _check_workers(client: Any, address: str) -> None:
    try:
        client.wait_for_workers(1, timeout=_SECONDS_FOR_A_WORKER)
    except TimeoutError as error:
        raise FormuladeError("The Dask cluster at {address} has no workers.", address=address) from error
    ours = version("formulade")
    try:
        theirs = {client.run_on_scheduler(version, "formulade"), *client.run(version, "formulade").values()}
    except PackageNotFoundError:
        theirs = set()
    if theirs != {ours}:
        raise FormuladeError("The scheduler and every worker need formulade {ours} installed.", ours=ours)
