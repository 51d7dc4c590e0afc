FROM python:3.12-slim AS build
RUN pip install --no-cache-dir uv
WORKDIR /source
COPY . .
RUN UV_PROJECT_ENVIRONMENT=/opt/sorrybot uv sync --locked --no-dev --no-editable --extra postgres --extra metrics

FROM python:3.12-slim
COPY --from=build /opt/sorrybot /opt/sorrybot
RUN useradd --system --uid 10001 sorrybot && install -d -o sorrybot -m 700 /data
USER sorrybot
WORKDIR /data
VOLUME /data
ENTRYPOINT ["/opt/sorrybot/bin/sorrybot"]
CMD ["run"]
