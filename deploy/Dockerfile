# Built from the top of the clone: docker build -f deploy/Dockerfile .
FROM docker.io/library/python:3.13-slim
COPY pyproject.toml README.md LICENSE /source/
COPY src /source/src
RUN pip install --no-cache-dir '/source[postgres]' \
    && useradd --system --user-group --home-dir /var/lib/formulade formulade \
    && install -d -m 700 -o formulade -g formulade /var/lib/formulade /var/cache/formulade /var/backups/formulade
USER formulade
ENV XDG_DATA_HOME=/var/lib XDG_CACHE_HOME=/var/cache FORMULADE_BACKUPS=/var/backups/formulade
WORKDIR /var/backups/formulade
VOLUME /var/lib/formulade /var/cache/formulade /var/backups/formulade
EXPOSE 8420
HEALTHCHECK --start-period=60s \
    CMD ["python", "-c", "import urllib.request; urllib.request.urlopen('http://127.0.0.1:8420/health')"]
ENTRYPOINT ["formulade"]
CMD ["serve", "--no-browser", "--host", "0.0.0.0", "--port", "8420"]
