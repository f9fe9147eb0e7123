# tmod, which conda-forge packages and Debian does not.
ARG BASE=debian:bookworm-slim

# The installer has a stage of its own, so that it and the host's certificates stay behind.
FROM ${BASE} AS packages
RUN apt-get update \
    && apt-get install --yes --no-install-recommends ca-certificates python3-venv
COPY install.py host-certificates.pe[m] /build/
RUN if [ -s /build/host-certificates.pem ]; then \
        export PIP_CERT=/build/host-certificates.pem SSL_CERT_FILE=/build/host-certificates.pem; \
    fi \
    && python3 -m venv /build/venv \
    && /build/venv/bin/pip install --no-cache-dir py-rattler \
    && /build/venv/bin/python /build/install.py /opt/r r-tmod=0.50.13

FROM ${BASE}
COPY --from=packages /opt/r /opt/r
ENV PATH=/opt/r/bin:$PATH
