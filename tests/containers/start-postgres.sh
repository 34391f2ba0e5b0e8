set -e
if [ ! -e "$PGDATA/PG_VERSION" ]; then
    initdb -U "$POSTGRES_USER" --no-locale -E UTF8 --pwfile <(echo "${POSTGRES_PASSWORD:-$(cat "$POSTGRES_PASSWORD_FILE")}")
    echo "host all all all scram-sha-256" >>"$PGDATA/pg_hba.conf"
    echo "CREATE DATABASE $POSTGRES_USER" | postgres --single postgres
fi
exec postgres -h '*'
