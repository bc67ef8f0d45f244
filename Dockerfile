FROM python:3.13-slim-bookworm AS build
WORKDIR /source
COPY pyproject.toml constraints.txt README.md openapi.yaml ./
COPY api api
COPY migrations migrations
COPY seeds seeds
RUN python -m venv /opt/qwixx \
    && /opt/qwixx/bin/pip install --no-cache-dir --constraint constraints.txt .

FROM python:3.13-slim-bookworm
RUN useradd --uid 10001 --no-create-home --shell /usr/sbin/nologin qwixx
COPY --from=build /opt/qwixx /opt/qwixx
COPY scripts/container-entrypoint /usr/local/bin/container-entrypoint
ENV PATH="/opt/qwixx/bin:$PATH" PYTHONUNBUFFERED=1
USER 10001
EXPOSE 8000
# Not /readyz: while the database is away, judging goes on and a restart would mend nothing.
HEALTHCHECK --interval=15s --timeout=5s --start-period=60s \
    CMD ["python", "-c", "import http.client as h; c = h.HTTPConnection('127.0.0.1', 8000); c.request('GET', '/healthz'); assert c.getresponse().status == 200"]
ENTRYPOINT ["container-entrypoint"]
CMD ["serve", "--host", "0.0.0.0"]
