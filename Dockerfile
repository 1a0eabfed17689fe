FROM rust:1.95-slim AS build
WORKDIR /nimcat
COPY . .
# A static binary needs no base image. The explicit target keeps the flag away from build scripts and macros.
# Left to itself, a static binary would read its random numbers from /dev/urandom, and not ask the kernel.
RUN RUSTFLAGS='-C target-feature=+crt-static --cfg getrandom_backend="linux_getrandom"' \
    cargo install --locked --path . --target host-tuple --root /out

FROM scratch
COPY --from=build /out/bin/nimcat /nimcat
USER 65532:65532
# The port is PORT, or else 8080.
ENV NIMCAT_LISTEN=0.0.0.0
EXPOSE 8080
HEALTHCHECK --interval=10s --timeout=5s --start-period=2s CMD ["/nimcat", "health"]
ENTRYPOINT ["/nimcat"]
