# The virtwave command, and Argo CD's plugin sidecar. See docs/plugin.md.

# virtwave is static, but the sidecar also runs Argo CD's own binary, which may be linked against glibc.
ARG BASE=registry.access.redhat.com/ubi9/ubi-micro:latest

FROM docker.io/library/golang:1.26 AS build
WORKDIR /src
COPY go.mod go.sum ./
RUN go mod download
COPY . .
RUN CGO_ENABLED=0 go build -trimpath -ldflags='-s -w' -o /virtwave ./cmd/virtwave
# Readable by all, whatever the checkout's umask, so that any uid works.
RUN install -D -m 0755 /virtwave /image/usr/local/bin/virtwave \
 && install -D -m 0644 deploy/plugin/plugin.yaml /image/home/argocd/cmp-server/config/plugin.yaml

FROM ${BASE}
COPY --from=build /image/ /
USER 999
ENTRYPOINT ["virtwave"]
