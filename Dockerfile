# The enrichbench program, for pipelines. docs/pipelines.md shows its use.
ARG BASE=debian:bookworm-slim

# Nextflow measures a task with ps, which procps has.
FROM ${BASE} AS python
RUN apt-get update \
    && apt-get install --yes --no-install-recommends python3 procps ca-certificates \
    && rm -rf /var/lib/apt/lists/*

# The program is installed in a stage of its own, so that the sources and any certificates stay behind.
FROM python AS packages
RUN apt-get update && apt-get install --yes --no-install-recommends python3-venv
COPY . /source
RUN python3 -m venv /opt/enrichbench \
    && if [ -s /source/host-certificates.pem ]; then export PIP_CERT=/source/host-certificates.pem; fi \
    && /opt/enrichbench/bin/pip install --no-cache-dir --constraint /source/requirements-lock.txt /source

FROM python
COPY --from=packages /opt/enrichbench /opt/enrichbench
# A task may run as any user, whose home may be read-only or absent. There is no entrypoint, as
# workflow engines start a shell.
ENV PATH=/opt/enrichbench/bin:$PATH \
    ENRICHBENCH_CACHE=/tmp/enrichbench \
    NUMBA_CACHE_DIR=/tmp/enrichbench-numba \
    MPLCONFIGDIR=/tmp/enrichbench-matplotlib
CMD ["enrichbench", "--help"]
