# shellcheck shell=bash
# Sourced by the scripts beside it. Gives them a scratch folder, and servers that end when they do.

scratch=$(mktemp -d)
trap clean_up EXIT
export CI=true

step() {
  printf '\n== [%ss] %s\n' "$SECONDS" "$1"
}

check() {
  pnpm --silent --dir checks run "$@"
}

install_from_conda() {
  micromamba create --quiet --yes --prefix "$scratch/conda" --channel conda-forge "$@"
}

on_node_24() {
  PATH="$scratch/conda/bin:$PATH" "$@"
}

# Runs each argument as a command, and prints its output whole when it ends. Fails if any did. There
# is one more at a time than there are cores, since most also wait: for a timer, a server or a download.
side_by_side() {
  local command running=() limit=$(($(nproc) + 1))
  for command in "$@"; do
    while [ "$(count_alive "${running[@]}")" -ge "$limit" ]; do sleep 0.5; done
    run_logged "$command" &
    running+=($!)
  done
  wait "${running[@]}"
  [ ! -f "$scratch/failed" ] || { step 'These failed'; cat "$scratch/failed"; return 1; }
}

count_alive() {
  jobs -rp | grep -cxFf <(printf '%s\n' "$@") || true
}

run_logged() {
  local words log start=$SECONDS outcome=passed
  read -ra words <<<"$1"
  log=$(mktemp -p "$scratch")
  "${words[@]}" >"$log" 2>&1 || { outcome=FAILED; echo "$1" >>"$scratch/failed"; }
  { flock 9; step "$1: $outcome in $((SECONDS - start))s"; cat "$log"; } 9>"$scratch/output.lock"
}

# Installs what is missing, starts Redis, PostgreSQL and PgBouncer on loopback, and exports their URLs.
start_services() {
  local missing=()
  command -v redis-server >/dev/null || missing+=(redis-server)
  command -v chromium >/dev/null || missing+=(chromium)
  [ -n "$(postgres_programs)" ] || missing+=(postgresql)
  [ -x /usr/sbin/pgbouncer ] || missing+=(pgbouncer)
  if [ ${#missing[@]} -gt 0 ]; then
    as_root apt-get update -qq
    as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq "${missing[@]}" >/dev/null
  fi
  start_redis
  start_postgres
}

start_redis() {
  local port
  port=$(free_port)
  redis-server --bind 127.0.0.1 --port "$port" --dir "$scratch" --save '' --logfile redis.log &
  redis_pid=$!
  timeout 30 sh -c "until redis-cli -p $port ping >/dev/null 2>&1; do sleep 0.1; done"
  export AGENTRIG_TEST_REDIS_URL="redis://127.0.0.1:$port"
}

start_postgres() {
  local port password
  port=$(free_port)
  password=$(node -p 'crypto.randomUUID()')
  mkdir -m 700 "$scratch/postgres"
  echo "$password" >"$scratch/postgres/password"
  if [ "$EUID" = 0 ]; then
    chmod o+x "$scratch"
    chown -R postgres "$scratch/postgres"
  fi
  run_postgres initdb --pgdata data --username agentrig --pwfile password --auth scram-sha-256 \
    --encoding UTF8 --no-locale --no-sync >/dev/null
  run_postgres pg_ctl start --pgdata data --silent --log log \
    --options "-h 127.0.0.1 -p $port -c unix_socket_directories=" ||
    { cat "$scratch/postgres/log" >&2; return 1; }
  export AGENTRIG_TEST_POSTGRES_URL="postgres://agentrig:$password@127.0.0.1:$port/postgres"
  start_pgbouncer "$port" "$password"
}

# In transaction mode and with few connections, so that a client's transactions move between them.
start_pgbouncer() {
  local port
  port=$(free_port)
  echo "\"agentrig\" \"$2\"" >"$scratch/postgres/users.txt"
  cat >"$scratch/postgres/pgbouncer.ini" <<INI
[databases]
postgres = host=127.0.0.1 port=$1
[pgbouncer]
listen_addr = 127.0.0.1
listen_port = $port
unix_socket_dir =
auth_type = scram-sha-256
auth_file = users.txt
pool_mode = transaction
default_pool_size = 5
max_client_conn = 200
logfile = pgbouncer.log
pidfile = pgbouncer.pid
INI
  as_postgres /usr/sbin/pgbouncer --daemon --quiet pgbouncer.ini
  timeout 30 sh -c "until '$(postgres_programs)/pg_isready' -q -h 127.0.0.1 -p $port; do sleep 0.1; done"
  export AGENTRIG_TEST_PGBOUNCER_URL="postgres://agentrig:$2@127.0.0.1:$port/postgres"
}

# Debian keeps the server's programs off the PATH, in a folder for each version.
postgres_programs() {
  { compgen -G '/usr/lib/postgresql/*/bin/initdb' || true; } | sort -V | tail -1 | xargs -r dirname
}

run_postgres() {
  as_postgres "$(postgres_programs)/$1" "${@:2}"
}

# PostgreSQL and PgBouncer refuse to run as root.
as_postgres() {
  local command=(env --chdir "$scratch/postgres" "$@")
  if [ "$EUID" = 0 ]; then runuser -u postgres -- "${command[@]}"; else "${command[@]}"; fi
}

as_root() {
  if [ "$EUID" = 0 ]; then "$@"; else sudo "$@"; fi
}

free_port() {
  node -e 'const s = net.createServer().listen(0, "127.0.0.1", () => { console.log(String(s.address().port)); s.close(); })'
}

clean_up() {
  if [ -n "${redis_pid:-}" ]; then kill "$redis_pid" || true; fi
  if [ -f "$scratch/postgres/pgbouncer.pid" ]; then
    kill "$(cat "$scratch/postgres/pgbouncer.pid")" || true
  fi
  if [ -f "$scratch/postgres/data/postmaster.pid" ]; then
    run_postgres pg_ctl stop --pgdata data --silent --mode immediate || true
  fi
  rm -rf "$scratch"
}
