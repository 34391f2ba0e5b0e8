# From the top of the checkout: docker build -f deploy/Dockerfile -t arbiter .
ARG PYTHON_IMAGE=python:3.11-slim-bookworm

FROM ${PYTHON_IMAGE} AS build
RUN apt-get update && apt-get install --yes --no-install-recommends gcc libc6-dev
RUN python -m venv --without-pip /opt/arbiter
COPY . /source
RUN pip --python /opt/arbiter/bin/python install --no-cache-dir --constraint /source/constraints.txt /source

FROM ${PYTHON_IMAGE}
# The base image has no bytecode for the standard library, and a read-only root could not cache any.
RUN apt-get update && apt-get install --yes --no-install-recommends redis-server stockfish \
    && rm -rf /var/lib/apt/lists/* \
    && python -m compileall -q -x 'test|lib2to3|site-packages' "$(python -c 'import os; print(os.path.dirname(os.__file__))')" \
    && install -d -o 10001 -g 10001 -m 700 /data
COPY --from=build /opt/arbiter /opt/arbiter
ENV PATH=/opt/arbiter/bin:$PATH:/usr/games \
    ARBITER_DATA_DIR=/data \
    ARBITER_HOST=0.0.0.0 \
    ARBITER_OPS_HOST=0.0.0.0 \
    ARBITER_OPS_PORT=8081
USER 10001:10001
# Where the compiler fails, the install falls back to the slower pure Python. An image must not.
RUN arbiter --version | grep --fixed-strings '(compiled)'
VOLUME /data
EXPOSE 8080 8081
# Bash asks for /readyz, since starting Python every 5 s would cost far more than the idle server does.
HEALTHCHECK --interval=5s --timeout=3s --start-period=20s \
    CMD ["bash", "-c", "exec 3<>/dev/tcp/127.0.0.1/$ARBITER_OPS_PORT && printf 'GET /readyz HTTP/1.0\\r\\n\\r\\n' >&3 && read -r _ status _ <&3 && [ $status = 200 ]"]
ENTRYPOINT ["arbiter"]
CMD ["serve"]
