# From the top of the checkout: docker build -f deploy/Dockerfile -t arbiter .
# The image has CPython 3.11, since a move cost the same on 3.14, to within 2%.
ARG PYTHON_IMAGE=python:3.11-slim-bookworm

FROM ${PYTHON_IMAGE} AS build
RUN apt-get update && apt-get install --yes --no-install-recommends gcc libc6-dev
RUN python -m venv --without-pip /opt/arbiter
COPY . /source
RUN pip --python /opt/arbiter/bin/python install --no-cache-dir --constraint /source/constraints.txt /source

FROM ${PYTHON_IMAGE}
COPY --from=build /opt/arbiter /opt/arbiter
ENV PATH=/opt/arbiter/bin:$PATH \
    ARBITER_HOST=0.0.0.0 \
    ARBITER_OPS_HOST=0.0.0.0 \
    ARBITER_OPS_PORT=8081
USER 10001:10001
# Where the compiler fails, the install falls back to the slower pure Python. An image must not.
RUN arbiter --version | grep --fixed-strings '(compiled)'
EXPOSE 8080 8081
HEALTHCHECK --interval=5s --timeout=3s --start-period=20s \
    CMD ["python", "-S", "-c", "import os, urllib.request as web; web.build_opener(web.ProxyHandler({})).open(f'http://127.0.0.1:{os.environ[\"ARBITER_OPS_PORT\"]}/readyz')"]
ENTRYPOINT ["arbiter"]
CMD ["serve"]
