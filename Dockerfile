FROM rust:1.95-slim AS build
WORKDIR /nimcat
COPY . .
# A static binary needs no base image. The explicit target keeps the flag away from build scripts and macros.
# Left to itself, a static binary would read its random numbers from /dev/urandom, and not ask the kernel.
RUN RUSTFLAGS='-C target-feature=+crt-static --cfg getrandom_backend="linux_getrandom"' \
    cargo install --locked --profile dist --path . --target host-tuple --root /out && mkdir /out/data

FROM scratch
COPY --from=build /out/bin/nimcat /nimcat
# The authorities that a rediss:// store's certificate is checked against.
COPY --from=build /etc/ssl/certs/ca-certificates.crt /etc/ssl/certs/ca-certificates.crt
# A new volume takes its owner from here, so a SQLite store can be written in it.
COPY --from=build --chown=65532:65532 /out/data /data
USER 65532:65532
# The port is PORT, or else 8080.
ENV NIMCAT_LISTEN=0.0.0.0
EXPOSE 8080
HEALTHCHECK --interval=10s --timeout=5s --start-period=2s CMD ["/nimcat", "health"]
ENTRYPOINT ["/nimcat"]
