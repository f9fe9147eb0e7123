"""Commands run straight on this machine, for those who have the packages installed."""

import os
import shutil
from collections.abc import Sequence
from contextlib import AbstractContextManager
from pathlib import Path

from enrichbench.base.digests import checksum, digest
from enrichbench.base.errors import EnrichbenchError
from enrichbench.model import GeneSets, Knowledge, Network, Status, Topology
from enrichbench.registry.records import Container, Method
from enrichbench.runtimes.job_reader import read_versions
from enrichbench.runtimes.job_writer import write_job
from enrichbench.runtimes.launchers.base import (
    JobFolders,
    Launcher,
    Limits,
    Progress,
    Running,
    command_line,
    container_of,
    environment,
    last_lines,
)
from enrichbench.runtimes.launchers.folders import make_folders, owned_folder
from enrichbench.runtimes.launchers.processes import process_tree, trial_limits, wait_for


class LocalLauncher(Launcher):
    """In place of an image, a method is identified by its program and its packages' versions."""

    def prepare(self, methods: Sequence[Method], progress: Progress) -> list[str]:
        identities: dict[Container, str] = {}
        faults = []
        for container, method in {container_of(each): each for each in methods}.items():
            progress(f"looking for what {method.name} needs")
            try:
                identities[container] = self._identify(method)
            except EnrichbenchError as error:
                faults.append(f"{method.name} cannot run on this machine: {error}")
        if faults:
            raise EnrichbenchError(
                "\n".join([*faults, "Install what is missing, or use an image."])
            )
        return [identities[container_of(method)] for method in methods]

    def start(
        self, image: str, container: Container, folders: JobFolders, limits: Limits
    ) -> AbstractContextManager[Running]:
        variables = environment(str(folders.scratch), folders.kept)
        # R and pip find the user's own libraries through the real home.
        del variables["HOME"]
        command = command_line(container, str(folders.job), str(folders.out))
        return process_tree(command, {**os.environ, **variables}, folders, limits.memory)

    def _identify(self, method: Method) -> str:
        """Run a job of no cases, which loads the method's packages and records their versions."""
        container = container_of(method)
        with owned_folder() as root:
            folders = make_folders(root, container)
            settings = {name: setting.default for name, setting in method.settings.items()}
            write_job(folders.job, method, settings, _least_knowledge(), [])
            name = command_line(container, str(folders.job), str(folders.out))[0]
            if (program := shutil.which(name)) is None:
                raise EnrichbenchError(f"there is no program {container.command[0]} on PATH")
            try:
                with self.start("", container, folders, trial_limits()) as running:
                    end = wait_for(running)
                    log = last_lines(running.log())
            except OSError as error:
                raise EnrichbenchError(f"{container.command[0]}: {error.strerror}") from None
            if end.status is not Status.OK:
                raise EnrichbenchError(end.message + log)
            # A compiled method is its program, and may be rebuilt without a new version.
            return f"local:{digest(read_versions(folders.out), checksum(Path(program)))}"


def _least_knowledge() -> Knowledge:
    """Just enough for a job to be written, whatever the method needs."""
    sets, network = GeneSets.of({"set": ["a", "b"]}), Network.of(["a"], ["b"])
    return Knowledge(sets, Topology({}), {"network": network})
