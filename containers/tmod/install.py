"""Install packages of conda-forge: python install.py FOLDER PACKAGE..."""

import asyncio
import sys

import rattler


async def install(folder: str, *packages: str) -> None:
    machine = rattler.VirtualPackage.detect()
    records = await rattler.solve(["conda-forge"], packages, virtual_packages=machine)
    await rattler.install(records, folder, show_progress=False)


asyncio.run(install(*sys.argv[1:]))
