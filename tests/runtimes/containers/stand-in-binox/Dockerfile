ARG BASE=debian:bookworm-slim
FROM ${BASE}
COPY BinoX /usr/local/bin/
