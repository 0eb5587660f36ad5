FROM rust:1.95-bookworm AS build
WORKDIR /source
COPY . .
RUN cargo install --locked --path . --root /installed

FROM debian:bookworm-slim
RUN useradd --system --home-dir /data --create-home tallgrass
COPY --from=build /installed/bin/tallgrass /usr/local/bin/tallgrass
USER tallgrass
WORKDIR /data
VOLUME /data
ENTRYPOINT ["tallgrass"]
