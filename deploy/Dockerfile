# From the root of a clone: docker build -f deploy/Dockerfile -t troupe .
FROM debian:12-slim AS build
# hadolint ignore=DL3008
RUN apt-get update \
    && apt-get install -y --no-install-recommends ca-certificates git \
    && rm -rf /var/lib/apt/lists/*
COPY --from=mambaorg/micromamba:2 /bin/micromamba /usr/local/bin/
WORKDIR /source
COPY . .
RUN ./dev package \
    && mkdir /opt/troupe \
    && tar -xzf build/troupe-*.tar.gz -C /opt/troupe --strip-components=1

FROM debian:12-slim
RUN useradd --system --uid 7420 --create-home --home-dir /var/lib/troupe troupe
COPY --from=build /opt/troupe /opt/troupe
ENV PATH=/opt/troupe/bin:$PATH TROUPE_DATA=/var/lib/troupe TROUPE_LISTEN=0.0.0.0:7420
USER 7420
VOLUME /var/lib/troupe
EXPOSE 7420
ENTRYPOINT ["troupe-server"]
CMD ["serve"]
