# Stand-ins for the images that the deployments name, for a machine that cannot pull them. Each has Debian's
# build of the program, and the user, folders and variables that the real image documents.
FROM localhost/stand-in-debian AS debian
RUN printf '#!/bin/sh\nexit 101\n' > /usr/sbin/policy-rc.d && chmod +x /usr/sbin/policy-rc.d && apt-get update
ENV DEBIAN_FRONTEND=noninteractive PATH=/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin

FROM debian AS python
RUN apt-get install -y --no-install-recommends python3-dev python3-venv python3-pip python-is-python3
# The machine's own authorities are copied in, since it may reach its packages through a cache.
COPY authorities.crt /usr/local/share/
ENV PIP_CERT=/usr/local/share/authorities.crt

FROM debian AS redis
RUN apt-get install -y --no-install-recommends redis-server \
    && usermod -u 999 redis && install -d -o redis -g redis /data
VOLUME /data
WORKDIR /data

FROM debian AS postgres
RUN apt-get install -y --no-install-recommends postgresql-15 \
    && usermod -u 70 postgres && install -d -o postgres -g postgres -m 1777 /var/lib/postgresql/data /run/postgresql
ENV PATH=/usr/lib/postgresql/15/bin:$PATH PGDATA=/var/lib/postgresql/data
COPY start-postgres.sh /usr/local/bin/
VOLUME /var/lib/postgresql/data
ENTRYPOINT ["bash", "/usr/local/bin/start-postgres.sh"]

FROM debian AS haproxy
RUN apt-get install -y --no-install-recommends haproxy wget && usermod -u 99 haproxy
USER haproxy

FROM debian AS prometheus
RUN apt-get install -y --no-install-recommends prometheus wget && install -d -o nobody /prometheus
USER nobody
VOLUME /prometheus
ENTRYPOINT ["prometheus", "--config.file=/etc/prometheus/prometheus.yml", "--storage.tsdb.path=/prometheus"]
