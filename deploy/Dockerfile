# The app, with the programs that copy its groups. Built from the top of the checkout, as compose.yaml does.
FROM debian:12-slim

RUN apt-get update \
    && apt-get install -y --no-install-recommends ca-certificates python3-venv rclone \
        libpango-1.0-0 libpangoft2-1.0-0 libharfbuzz-subset0 fonts-dejavu-core fonts-liberation \
    && rm -rf /var/lib/apt/lists/*
COPY --from=litestream/litestream:0.5.10 /usr/local/bin/litestream /usr/local/bin/

WORKDIR /opt/scorekeeper
COPY pyproject.toml constraints.txt README.md ./
COPY scorekeeper scorekeeper
COPY templates templates
COPY static static
RUN python3 -m venv .venv \
    && .venv/bin/pip install --no-cache-dir --constraint constraints.txt '.[host]' \
    && useradd --system --create-home scorekeeper \
    && install -d -m 700 -o scorekeeper -g scorekeeper /var/lib/scorekeeper

USER scorekeeper
ENV PATH=/opt/scorekeeper/.venv/bin:$PATH SCOREKEEPER_DATA=/var/lib/scorekeeper SCOREKEEPER_PROXY=127.0.0.1
VOLUME /var/lib/scorekeeper
EXPOSE 8765
CMD ["sh", "-c", "exec scorekeeper host --public-url \"$SCOREKEEPER_URL\" --host 0.0.0.0 --proxy \"$SCOREKEEPER_PROXY\" $SCOREKEEPER_OPTIONS"]
