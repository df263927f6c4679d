"""Processes that play trials. No thread is needed: Qt says when one has something to tell."""

from collections.abc import Callable
from functools import partial

import msgspec
from PySide6.QtCore import QObject, QProcess, QProcessEnvironment, QThread

from data import trials
from data.trials import Job, Report

MOST = 8
_REPORT = msgspec.json.Decoder(Report)


class Workers(QObject):
    def __init__(
        self, parent: QObject, hear: Callable[[Report], None], done: Callable[[], None]
    ) -> None:
        super().__init__(parent)
        self.cores = min(MOST, QThread.idealThreadCount())
        self._hear, self._done = hear, done
        self._running: list[QProcess] = []

    @property
    def busy(self) -> bool:
        return bool(self._running)

    def start(self, job: Job) -> None:
        self.stop()
        sent, count = msgspec.json.encode(job), min(self.cores, len(job.numbers))
        environment = QProcessEnvironment.systemEnvironment()
        # Or a frozen app would take itself for a part of this one, and not find its libraries.
        environment.insert("PYINSTALLER_RESET_ENVIRONMENT", "1")
        for share in range(count):
            self._running.append(worker := QProcess(self))
            worker.setProcessEnvironment(environment)
            worker.setWorkingDirectory(str(trials.HOME))
            worker.readyReadStandardOutput.connect(partial(self._read, worker))
            worker.finished.connect(partial(self._finished, worker))
            worker.errorOccurred.connect(partial(self._failed, worker))
            program, *arguments = trials.command(share, count)
            worker.start(program, arguments)
            if worker not in self._running:
                return
            worker.write(sent)
            worker.closeWriteChannel()

    def stop(self) -> None:
        running, self._running = self._running, []
        for worker in running:
            worker.kill()

    def close(self) -> None:
        """Qt complains of a process that it has not seen the end of."""
        self.stop()
        for worker in self.findChildren(QProcess):
            worker.waitForFinished()

    def _read(self, worker: QProcess) -> None:
        while worker in self._running and worker.canReadLine():
            self._hear(_REPORT.decode(worker.readLine().data()))

    def _finished(self, worker: QProcess, code: int, status: QProcess.ExitStatus) -> None:
        self._read(worker)
        worker.deleteLater()
        if worker not in self._running:
            return
        self._running.remove(worker)
        if failed := code or status != QProcess.ExitStatus.NormalExit:
            self.stop()
        self._done()
        if failed:
            said = bytes(worker.readAllStandardError().data()).decode(errors="replace")
            raise RuntimeError(f"A worker that was playing trials has failed:\n{said}")

    def _failed(self, worker: QProcess, error: QProcess.ProcessError) -> None:
        if error == QProcess.ProcessError.FailedToStart and worker in self._running:
            self.stop()
            worker.deleteLater()
            self._hear(Report(refusal=f"The trials could not be started: {worker.errorString()}."))
