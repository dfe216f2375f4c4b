"""The centre of a question that is divided among processes, and what its workers do. The C header describes both."""

from collections.abc import Sequence

from ._calls import FilePath, Handle, c_limit, c_path, c_text, handle, output
from ._errors import check
from ._library import C, ffi, lib
from ._solver import Position, Solver


def _message(function: C, *inputs: object) -> bytes:
    data = ffi.new("uint8_t**")
    length = output("size_t", function, *inputs, data)
    try:
        return bytes(ffi.buffer(data[0], length))
    finally:
        lib.sumsolve_bytes_free(data[0])


class Division(Handle):
    def __init__(self, capacity: int | None, job_time: float, checkpoint: FilePath | None) -> None:
        limits = c_limit("capacity", capacity), c_limit("job time", job_time, 10**6)
        path = ffi.NULL if checkpoint is None else c_path(checkpoint)
        self._handle = handle("division", lib.sumsolve_division_new, *limits, path)

    def job(self, worker: int) -> bytes:
        return _message(lib.sumsolve_division_job, self._handle, worker)

    def report(self, worker: int, report: bytes) -> None:
        check(lib.sumsolve_division_report(self._handle, worker, report, len(report)))

    def lose(self, worker: int) -> None:
        check(lib.sumsolve_division_lose(self._handle, worker))

    def work(self) -> tuple[int, int]:
        done = ffi.new("uint64_t*")
        left = output("uint64_t", lib.sumsolve_division_work, self._handle, done)
        return done[0], left

    def save(self) -> None:
        check(lib.sumsolve_division_save(self._handle))


def take_job(solver: Solver, job: bytes) -> None:
    check(lib.sumsolve_solver_take_job(solver._handle, job, len(job)))


def report(solver: Solver) -> bytes:
    return _message(lib.sumsolve_solver_report, solver._handle)


def prove_all(solver: Solver, sums: Sequence[Position], command: str, pieces: int, path: FilePath) -> None:
    handles = [one._sum_handle for one in sums]
    solver._run(lib.sumsolve_solve_prove_all, handles, len(handles), c_text(command), pieces, c_path(path))
