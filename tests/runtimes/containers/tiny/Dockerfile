# A shell and a few tools. At a few megabytes, it is quick to save, load and convert.
ARG BASE=debian:bookworm-slim
FROM ${BASE} AS tools
RUN mkdir -p /tiny/bin /tiny/etc /tiny/open && chmod 777 /tiny/open \
    && for tool in sh awk cat cut id ln mkfifo mv sed sleep tail touch uniq; do \
        cp -L "/bin/$tool" /tiny/bin/ \
        && ldd "/bin/$tool" | grep -o '/[^ ]*' | xargs cp -L --parents -t /tiny || exit 1; \
    done

FROM scratch
COPY --from=tools /tiny /
ENV PATH=/bin
