# The originals that Debian packages. Adapters are mounted with each job, so none is copied here.
ARG BASE=debian:bookworm-slim
FROM ${BASE}

RUN apt-get update \
    && DEBIAN_FRONTEND=noninteractive apt-get install --yes --no-install-recommends \
        r-base-core \
        r-bioc-decoupler \
        r-bioc-goseq \
        r-bioc-gsva \
        r-bioc-limma \
        r-bioc-qusage \
        r-cran-energy \
        r-cran-gsa \
        r-cran-statmod \
        r-cran-webgestaltr \
    && rm -rf /var/lib/apt/lists/*
